"""The table's own words. A `{name}` that is left in one is filled in by the page."""

from engine.kernel.messages import msg

LABELS = {
    # The list of fights
    "fights": msg("Fights"),
    "fight": msg("This fight"),
    "startOne": msg("Start a fight"),
    "quickStart": msg("Play with an invented cast"),
    "inventedAbout": msg(
        "Try it at once with a party and foes that we made up, or bring your own."
    ),
    "firstTitle": msg("A trial fight"),
    "newFight": msg("New fight"),
    "title": msg("Title"),
    "start": msg("Start"),
    "inventedParty": msg("Add an invented party"),
    "inventedFoes": msg("Add invented foes"),
    "nextFight": msg("Next fight"),
    "whoComes": msg("Who comes along"),
    "survivors": msg("The survivors, as they stand"),
    "fresh": msg("{names}, as first written", names="{names}"),
    "rename": msg("Rename"),
    "download": msg("Download"),
    "steps": msg("steps: {steps}", steps="{steps}"),
    "winner": msg("won by: {side}", side="{side}"),
    "samples": msg("Sample fights"),
    "samplesAbout": msg(
        "They are fiction. Open a copy of one to replay it, question it or play on."
    ),
    "dropHere": msg(
        "Or drop a file anywhere: a script, a log, a party's spreadsheet, stat blocks or a chat."
    ),
    "pickFile": msg("Choose a file"),
    "tooLarge": msg("This is larger than the limit of {most} bytes.", most="{most}"),
    "renew": msg("Replace my link"),
    "renewAbout": msg(
        "The GM's link opens every fight here. If someone else has seen it, replace it. The old"
        " one then opens nothing."
    ),
    "language": msg("Language"),
    "theme": msg("Light or dark"),
    # Any page
    "close": msg("Close the panel"),
    "cancel": msg("Cancel"),
    "enter": msg("Enter"),
    "add": msg("Add"),
    "more": msg("More"),
    "line": msg("line {line}", line="{line}"),
    "broken": msg("The server answered with the status {status}.", status="{status}"),
    "unreached": msg("The table cannot be reached. Is `refight serve` still running?"),
    "reconnecting": msg("The connection is lost. This screen will catch up by itself."),
    # The pad
    "gm": msg("GM"),
    "theGm": msg("the GM"),
    "youPlay": msg("You play {who}.", who="{who}"),
    "onlooker": msg("Onlooker"),
    "watching": msg("You are watching."),
    "notYourMoment": msg("Someone else is to act."),
    "waitingFor": msg("Waiting for {who}.", who="{who}"),
    "rolling": msg("Waiting for the dice of {who}.", who="{who}"),
    "nobodyYet": msg("Nobody can act yet. Bring the combatants in first."),
    "who": msg("Who"),
    "others": msg("Others"),
    "what": msg("What"),
    "whatDoes": msg("What {who} does", who="{who}"),
    "whom": msg("At whom"),
    "chance": msg("The chance of success, before anyone answers"),
    "first": msg("First: {lines}", lines="{lines}"),
    "clash": msg("Those choices do not go together, so none of them is made."),
    "noTarget": msg("No target"),
    "otherTargets": msg("Other targets"),
    "barred": msg("The rules refuse these. Tap one to see why."),
    "several": msg("Several targets"),
    "dice": msg("Dice"),
    "faces": msg("Faces"),
    "total": msg("Total"),
    "outcome": msg("Outcome"),
    "totalWithAll": msg("With every modifier"),
    "rollForMe": msg("Roll for me"),
    "erase": msg("Erase the last"),
    "sign": msg("Plus or minus"),
    "undo": msg("Undo"),
    "redo": msg("Redo"),
    "typeLine": msg("Or type a line"),
    "send": msg("Send"),
    "completions": msg("Words that may come next"),
    "rule": msg("Rule {rule}.", rule="{rule}"),
    "reason": msg("If the table plays it so anyway, say why"),
    "waive": msg("Allow it"),
    "wasRefused": msg("{who} sent a line that was refused: {what}", who="{who}", what="{what}"),
    "tookBack": msg("{who} took back: {what}", who="{who}", what="{what}"),
    "lookingBack": msg(
        "You are looking at step {step}. The other screens have not moved.", step="{step}"
    ),
    "toNow": msg("Back to now"),
    "playFromHere": msg("Play on from here"),
    # Setting up and ruling
    "setUp": msg("Set up"),
    "sheets": msg("Sheets"),
    "sheetsAbout": msg("Leave blank what you do not know. You can fill it in later."),
    "library": msg("Library"),
    "search": msg("Search by name, kind or ability"),
    "found": msg("Showing {shown} of {n}.", shown="{shown}", n="{n}"),
    "addAbout": msg(
        "Name is the record, and As is what to call it here. Under With, name the other records"
        " that it is built from."
    ),
    "noLibrary": msg(
        "The library is empty. Drop in a file of stat blocks, a party's spreadsheet, or a zip "
        "of the SRD's JSON files."
    ),
    "shelved": msg("Records added to the library: {n}.", n="{n}"),
    "notUnderstood": msg("Notices about the file: {n}", n="{n}"),
    "reading": msg("Reading the file"),
    "ability": msg("Ability"),
    "abilityAbout": msg('It is checked as you type. The manual\'s "Abilities" has every word.'),
    "noAbilities": msg("This game has no written abilities."),
    "whose": msg("Whose"),
    "houseRule": msg("Everyone's: a house rule"),
    "name": msg("Name"),
    "whatItDoes": msg("What it does"),
    "readsAs": msg("It reads as:"),
    "scriptOrFile": msg("Script or file"),
    "scriptAbout": msg(
        "Paste any lines of a script, or drop in a file. All of the lines are added, or none."
    ),
    "lines": msg("Lines"),
    "addToFight": msg("Add to the fight"),
    "added": msg("It is in the fight."),
    "rulings": msg("Rulings"),
    "rulingsAbout": msg("Where the text is silent, the table chooses. A change holds from now on."),
    "noForms": msg("This game has no line for that."),
    "gmRules": msg("Adjudicate"),
    "onTheSpot": msg("On the spot"),
    "amend": msg("Amend a sheet"),
    "adjust": msg("Adjust"),
    "onTheSheet": msg(
        "This is the number on the sheet. Abilities and gear may add to it, as its ledger shows."
    ),
    "workedOut": msg(
        "No line sets that value itself. It is worked out from others, which can be changed here."
    ),
    "note": msg("Note"),
    "noteAbout": msg("It goes in the story, where only the GM sees it"),
    # Danger
    "danger": msg("Danger"),
    "dangerAbout": msg(
        "The fight is played out many times from where it stands, with sensible choices on "
        "every side. Play can go on meanwhile."
    ),
    "runs": msg("Runs"),
    "simulate": msg("Simulate"),
    "progress": msg("Progress"),
    "runsDone": msg("{done} of {runs} runs", done="{done}", runs="{runs}"),
    "cancelled": msg("It was cancelled."),
    "simulated": msg(
        "{runs} runs from step {step}. Beside each share is its 95% interval.",
        runs="{runs}",
        step="{step}",
    ),
    "wins": msg("Who wins"),
    "endsDown": msg("Who is down at the end"),
    "report": msg("The full report"),
    # Arguing
    "whatIf": msg("What if…"),
    "dieOrTarget": msg("A die or a target"),
    "wholeLine": msg("The whole line"),
    "ruling": msg("A ruling"),
    "instead": msg("In its place"),
    "withoutIt": msg("Leave the step out"),
    "seeBoth": msg("See both ends"),
    "rulingFromHere": msg("Choose another reading. It holds from this action on."),
    "otherRulings": msg("Rulings that this step did not lean on"),
    "onlyYou": msg("Only you see line B."),
    "illegal": msg("Later lines that are no longer legal, and are left out: {n}.", n="{n}"),
    "drawn": msg("Rolls that nobody made, drawn for it: {n}.", n="{n}"),
    "adopt": msg("Adopt B"),
    "dropIt": msg("Drop it"),
    "branches": msg("Branches"),
    "branchesAbout": msg(
        "An undo, a rewind or an adopted what-if starts a branch. Nothing is ever erased."
    ),
    "branch": msg("Branch {name}", name="{name}"),
    "stepsFrom": msg("steps {first} to {last}", first="{first}", last="{last}"),
    "youAreHere": msg("the fight is here"),
    "compare": msg("Compare"),
    "playThere": msg("Play on from its end"),
    # Sharing
    "share": msg("Share…"),
    "forPlayers": msg("For the players"),
    "theirSide": msg("Their side"),
    "withSecrets": msg("With the GM's secrets"),
    "playersCopy": msg("The players' copy"),
    "playersCopyAbout": msg("one page that works offline"),
    "playersRecap": msg("The players' recap"),
    "playersRecapAbout": msg("Markdown, for a chat"),
    "offlinePage": msg("The offline page"),
    "offlinePageAbout": msg("every branch, with its reasons"),
    "recap": msg("The recap"),
    "recapAbout": msg("Markdown, for your notes"),
    "log": msg("The log"),
    "logAbout": msg("the whole fight, for any command of Refight"),
    "scriptFile": msg("The script"),
    "scriptFileAbout": msg("this line of play, as text to edit"),
    "events": msg("The events"),
    "eventsAbout": msg("JSON Lines, for other tools"),
    # Joining
    "join": msg("Join"),
    "whoPlays": msg("Show the code for"),
    "hasLink": msg("has a link"),
    "notEncrypted": msg("A LAN link is not encrypted. Use it only on a network that you trust."),
    "noLan": msg(
        "These links work only on this computer. For phones, stop Refight and start it again "
        "with --lan. Nothing is lost."
    ),
    "codeOf": msg("The QR code of {who}", who="{who}"),
    "link": msg("Link"),
    "address": msg("This computer's address"),
    "screens": msg("Screens that show it now: {n}", n="{n}"),
    "revoke": msg("Revoke the link"),
    "bringOver": msg(
        "Bring over the players of {title}: {names}", title="{title}", names="{names}"
    ),
    "severalAtOnce": msg("One link for several combatants"),
    "makeLink": msg("Make the link"),
}
