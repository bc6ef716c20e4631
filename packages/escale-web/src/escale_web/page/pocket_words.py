"""What only the pocket game says."""

from escale_core.play import later

WORDS: dict[str, str] = {
    "shell_speed": later("Speed"),
    "pocket_slow": later("Slow"),
    "pocket_normal": later("Normal"),
    "pocket_fast": later("Fast"),
    "pocket_downloading": later("Downloading the game..."),
    "pocket_starting": later("Setting the table..."),
    "pocket_continue": later("Continue"),
    "pocket_learn": later("Learn to play"),
    "pocket_learn_detail": later("A short game that shows you how"),
    "pocket_real_game": later("Play a real game"),
    "pocket_ladder": later("The ladder"),
    "pocket_step": later("Step {step}: {place}"),
    "pocket_step_won": later("Won"),
    "pocket_step_next": later("Your next table"),
    "pocket_step_locked": later("Win the step before"),
    "pocket_next_table": later("Next table"),
    "pocket_day": later("The day's game"),
    "pocket_day_again": later("Play again, for fun"),
    "pocket_first_try": later("Your first try is the one that counts."),
    "pocket_used_up": later(
        "Your try was removed, or became practice. There is a new game tomorrow."
    ),
    "pocket_copy": later("Copy the result"),
    "pocket_copied": later("Copied"),
    "pocket_together": later("Play together"),
    "pocket_together_detail": later("Round one screen"),
    "pocket_one_screen": later('Everyone plays on this screen, and has their own "Stop!".'),
    "pocket_start": later("Start the game"),
    "pocket_drill": later("Memory drill"),
    "pocket_drill_detail": later("One minute to train your eye"),
    "pocket_this_one": later("This one"),
    "pocket_recap": later("Watch a recap"),
    "pocket_saved": later("The game is saved after every move."),
    "pocket_players": later("Players"),
    "pocket_new_player": later("New player"),
    "pocket_who_plays": later(
        "Pick who is playing. Each has their own ladder, day's game and drill."
    ),
    "pocket_standing": later("Wins: {wins} of {games} · Ladder: {climbed} · Drill: {level}"),
    "pocket_save": later("Save"),
    "pocket_remove": later("Remove"),
    "pocket_games_stay": later("Their games are kept."),
    "pocket_past": later("Past games"),
    "pocket_no_games": later("There is no game here yet."),
    "pocket_more": later("Older games"),
    "pocket_damaged": later("A damaged game"),
    "pocket_remove_game": later("Remove this game?"),
    "pocket_for_good": later("It will no longer count, and cannot be brought back."),
    "pocket_open_record": later("Open a saved game"),
    "pocket_too_big": later("That file is too big to be one of Escale's."),
    "pocket_settings": later("Settings"),
    "pocket_your_games": later("Your games and players"),
    "pocket_only_here": later(
        "They are in this browser, and nowhere else. A copy keeps them safe, or takes them to "
        "another device."
    ),
    "pocket_export": later("Save a copy of everything"),
    "pocket_restore": later("Restore a copy"),
    "pocket_restored": later("The copy is restored. Games added: {count}."),
    "pocket_install": later(
        "Add Escale to your home screen, from the browser's menu. It then opens with no "
        "network, and the browser keeps it."
    ),
    "pocket_licences": later("Credits and licences"),
    "pocket_refused": later("That cannot be opened"),
    "pocket_not_saved": later("Your games are not being saved"),
    "pocket_unsaved": later(
        "This browser's storage is full or blocked. You can play on, but save a copy before you"
        " close this tab."
    ),
    "pocket_no_start": later("The game cannot start"),
    "pocket_not_loaded": later(
        "The download did not finish. Check your connection, and try again."
    ),
    "pocket_too_old": later(
        "This browser cannot run the game, which needs WebAssembly. Try a newer browser."
    ),
    "pocket_newer": later(
        "Your games were saved by a newer Escale, and are safe. Connect to the network, and try"
        " again."
    ),
    "pocket_open_elsewhere": later("Escale is open in another tab"),
    "pocket_elsewhere": later("It plays in one tab at a time, so that no game is spoilt."),
}
