"""A hand that plays a whole game, by mouse or by keyboard."""


def by_mouse(desk, name, space):
    if name == "hold":
        hidden = desk.picture(desk.screen.board)
        desk.xdo(*desk.spot(desk.screen.buttons[name]), "mousedown", 1)
        assert desk.screen.match.holding
        assert desk.picture(desk.screen.board) != hidden
        desk.xdo("mouseup", 1)
        assert not desk.screen.match.holding
        desk.question()
        name = "seen"
    desk.click(desk.screen.buttons[name]) if name else desk.click(*desk.disc(space))


def by_keyboard(desk, name, space):
    if name == "hold":
        desk.xdo("keydown", "space")
        desk.until(lambda: desk.screen.match.holding)
        desk.xdo("keyup", "space")
        desk.until(lambda: not desk.screen.match.holding)
        desk.question()
    while name is None and desk.screen.match.pointed != space:
        desk.key("Right")
    desk.key({"stop0": "s", "hold": "Return", None: "Return"}.get(name, "space"))


def play_out(desk, hand):
    """Play well, but for one false accusation."""
    accused = False
    while prompt := desk.question():
        at, names = (
            desk.screen.match.connection.log.position,
            [button.name for button in prompt.buttons],
        )
        if prompt.picks:
            hand(desk, None, min(prompt.picks, key=lambda space: (at.track[space], space)))
        elif "allow" in names and "stop0" in names:
            right = at.track[at.travel.space] == at.mover
            hand(desk, "allow" if right and accused else "stop0", None)
            accused = accused or right
        else:
            hand(desk, names[0], None)


def change_to_french(desk):
    """By the pause menu, during a game."""
    desk.key("Escape")
    desk.press("Settings")
    desk.until(desk.screen.first.winfo_viewable)
    desk.click(desk.screen.pills["language"].buttons["fr"])
    desk.press("Done")
