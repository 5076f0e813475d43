"""Blocks, the pages that contain them, and prompts: immutable structs that can be serialized as JSON."""

# ruff: noqa: F403
from wordarcade.ui.blocks.base import *
from wordarcade.ui.blocks.events import *
from wordarcade.ui.blocks.gameplay import *
from wordarcade.ui.blocks.pages import *
from wordarcade.ui.blocks.results import *
