"""Every Monsterpocalypse drill."""

from .attack import DRILLS as ATTACK_DRILLS
from .movement import DRILLS as MOVEMENT_DRILLS

DRILLS = (*MOVEMENT_DRILLS, *ATTACK_DRILLS)
