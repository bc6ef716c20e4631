"""One module for each screen. Each is loaded when it is first shown."""

from typing import TYPE_CHECKING

from escale_core.play import on_first_use

if TYPE_CHECKING:
    from escale_tk.screens import alone as alone
    from escale_tk.screens.drill import DrillScreen as DrillScreen
    from escale_tk.screens.end import EndScreen as EndScreen
    from escale_tk.screens.invite import InviteScreen as InviteScreen
    from escale_tk.screens.join import JoinScreen as JoinScreen
    from escale_tk.screens.ladder import LadderScreen as LadderScreen
    from escale_tk.screens.lobby import LobbyScreen as LobbyScreen
    from escale_tk.screens.past import PastGamesScreen as PastGamesScreen
    from escale_tk.screens.play import PlayScreen as PlayScreen
    from escale_tk.screens.players import PlayersScreen as PlayersScreen
    from escale_tk.screens.preferences import SettingsScreen as SettingsScreen
    from escale_tk.screens.reunion import ReunionScreen as ReunionScreen
    from escale_tk.screens.review import ReviewScreen as ReviewScreen
    from escale_tk.screens.rules import RulesWindow as RulesWindow
    from escale_tk.screens.setup import ReseatScreen as ReseatScreen
    from escale_tk.screens.setup import SetupScreen as SetupScreen
    from escale_tk.screens.shared_play import SharedPlayScreen as SharedPlayScreen
    from escale_tk.screens.viewer import ViewerScreen as ViewerScreen
else:
    __getattr__, __dir__ = on_first_use(__name__, {
        "alone": "",
        "drill": "DrillScreen",
        "end": "EndScreen",
        "invite": "InviteScreen",
        "join": "JoinScreen",
        "ladder": "LadderScreen",
        "lobby": "LobbyScreen",
        "past": "PastGamesScreen",
        "play": "PlayScreen",
        "players": "PlayersScreen",
        "preferences": "SettingsScreen",
        "reunion": "ReunionScreen",
        "review": "ReviewScreen",
        "rules": "RulesWindow",
        "setup": "ReseatScreen SetupScreen",
        "shared_play": "SharedPlayScreen",
        "viewer": "ViewerScreen",
    })  # fmt: skip
