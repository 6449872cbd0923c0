"""Playing over HTTP: a game's JSON, a client, the bot, and a server to practise on."""
