"""The home card and its switch."""

from addon.actions.action import Click, Clicks
from addon.cards.home import home
from addon.protocol import Reply


def show_home(click: Click) -> Reply:
    workspace = click.workspace
    sources = workspace.sources()
    card = home(
        click.callback.host,
        sources,
        workspace.has_original(),
        workspace.latest_job("check"),
        workspace.llm_switch(),
    )
    return Reply(card=card, refresh={"action": "home"} if any(each.state == "reading" for each in sources) else None)


def switch_llm(click: Click) -> Reply:
    click.workspace.switch_llm(click.parameter("on") == "yes")
    return show_home(click)


CLICKS: Clicks = {"home": show_home, "grant": show_home, "llm": switch_llm}
