"""structure"""

from addon.actions.action import Actions, Clicks

ACTIONS: Actions = {}
CLICKS: Clicks = {}
