"""What Foundry VTT's Daggerheart system exports."""
