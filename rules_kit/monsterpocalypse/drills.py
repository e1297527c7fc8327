"""Every Monsterpocalypse drill."""

from .ground.drills import DRILLS as GROUND_DRILLS

DRILLS = (*GROUND_DRILLS,)
