"""Every Monsterpocalypse drill."""

from .attack import DRILLS as ATTACK_DRILLS
from .movement import DRILLS as GROUND_DRILLS

DRILLS = (*GROUND_DRILLS, *ATTACK_DRILLS)
