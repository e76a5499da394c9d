"""What one request, link or server may ask for. `docs/reference/table.md` states each."""

UPLOAD_BYTES = 16_000_000
REQUEST_BYTES = 1_000_000
#: For each link: the requests of one second, and how many may be saved up for a burst.
RATE = 100
BURST = 300
#: Of one link at one fight.
STREAMS = 16
#: Messages that a screen may fall behind by. It is then dropped, and catches up when it returns.
BACKLOG = 200
SEATS = 50
#: Reports, what-ifs, exports and uploads that are being worked on at once.
REPORTS = 4
SIMULATIONS = 2
RUNS = 5_000
SIMULATION_SECONDS = 600
#: A fight that no screen shows is let go after this long, so that `refight play` can have it.
IDLE_SECONDS = 20
