"""Tag on the brickfield."""

from ..common.play import TagPlay
from .explore import BRICKFIELD

PLAY = TagPlay(BRICKFIELD)
