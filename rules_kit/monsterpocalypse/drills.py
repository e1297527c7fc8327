"""Every Monsterpocalypse drill."""

from .attacks.drills import DRILLS as ATTACK_DRILLS
from .ground.drills import DRILLS as GROUND_DRILLS

DRILLS = (*GROUND_DRILLS, *ATTACK_DRILLS)
