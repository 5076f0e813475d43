"""The celebration of a race's winner, on the screen of each member and host."""

from wordarcade.session import PlayerSession
from wordarcade.ui.block_search import find_blocks
from wordarcade.ui.blocks import Podium, Prompt, RoundWon
from wordarcade.ui.flow import Flow, map_prompts


def celebrate_podiums[T](session: PlayerSession, flow: Flow[T]) -> Flow[T]:
    """Run `flow`, and queue a win for each podium that is new. One on the first prompt is not, as after a reload."""
    latest_podiums: list[Podium] = []
    is_first_prompt = True

    def check_prompt(prompt: Prompt) -> Prompt:
        nonlocal latest_podiums, is_first_prompt
        if not prompt.round_id and (podiums := find_blocks(prompt.page, Podium)) and podiums != latest_podiums:
            latest_podiums = podiums
            if not (is_first_prompt or session.pending_events):
                session.pending_events.append(RoundWon(0, 0))
        is_first_prompt = False
        return prompt

    return map_prompts(flow, check_prompt)
