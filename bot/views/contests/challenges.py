"""A challenge's messages."""

from bot.service.contests.challenges import Entrant, VisibleChallenge
from bot.views.contests.scores import score_line
from bot.views.descriptions import terms_in_words
from bot.views.reply import Button, Reply, Style, Tap, rows_of
from bot.views.words import Words, duration, escape, relative_time, words_for
from data.announcements import Occasion
from data.challenges import ChallengeOutcome, ChallengeStage
from data.live_messages import LiveKind, Subject
from data.records import Status

_NAME_LENGTH = 32


def _name(entrant: Entrant) -> str:
    return escape(entrant.name[:_NAME_LENGTH])


def _play_button(challenge: VisibleChallenge, label: str) -> Button:
    return Button(label, Tap(f"challenge play {challenge.id}"), Style.GOOD)


def show_offer(challenge: VisibleChallenge) -> Reply:
    """The challenge's own message as it now stands, with only the buttons that still work."""
    words, invited = words_for(challenge.language), challenge.invited
    if challenge.stage in {ChallengeStage.DECIDED, ChallengeStage.DROPPED}:
        return Reply(words(f"challenge.offer_{challenge.stage}", game=challenge.variant), words)
    first, *others = challenge.entrants
    key = "under_way" if others else "to_player" if invited else "to_anyone"
    rival = _name(others[0]) if others else f"<@{invited}>"
    game = terms_in_words(words, challenge.terms)
    heading = words(f"challenge.{key}", name=_name(first), rival=rival, game=game)
    key = "challenge.terms_on_a_win" if challenge.friendly else "challenge.terms"
    terms = words(key, par=challenge.par, closing=relative_time(challenge.closes_at))
    buttons = [_play_button(challenge, words("button.challenge_play"))]
    if invited or not (others or first.has_seen_cards):
        label = words("button.challenge_decline" if invited else "button.challenge_withdraw")
        buttons.append(Button(label, Tap(f"challenge decline {challenge.id}", edits=True)))
    pings = (invited,) if invited else ()
    subject = Subject(LiveKind.OFFER, challenge.id)
    return Reply(f"{heading}\n{terms}", words, buttons=[buttons], pings=pings, subject=subject)


def show_challenge_news(challenge: VisibleChallenge, occasion: Occasion) -> Reply | None:
    """A message of its own, since an edit notifies nobody. None if there is nobody to tell."""
    words, entrants = words_for(challenge.language), challenge.entrants
    if occasion is Occasion.CHALLENGE_DECIDED:
        return show_outcome(challenge)
    if occasion is Occasion.CHALLENGE_TAKEN and len(entrants) == 2:
        said = words("challenge.taken", name=_name(entrants[1]), rival=_name(entrants[0]))
        return Reply(
            said, words, buttons=[[_play_button(challenge, words("button.challenge_play"))]]
        )
    if occasion in {Occasion.CHALLENGE_DECLINED, Occasion.CHALLENGE_LAPSED} and entrants:
        pings = tuple(each.player for each in entrants if each.may_be_pinged)
        lapsed = "challenge.lapsed" if len(entrants) == 2 else "challenge.untaken"
        key = "challenge.was_declined" if occasion is Occasion.CHALLENGE_DECLINED else lapsed
        said = words(key, name=_name(entrants[0]), game=challenge.variant)
        return Reply(" ".join([said, *(f"<@{each}>" for each in pings)]), words, pings=pings)
    return None


def show_outcome(challenge: VisibleChallenge) -> Reply:
    words = words_for(challenge.language)
    pings = tuple(each.player for each in challenge.entrants if each.may_be_pinged)
    lines = [
        words("challenge.over", game=challenge.variant, deal=challenge.deal, par=challenge.par),
        *outcome_lines(words, challenge),
        " ".join(f"<@{player}>" for player in pings),
    ]
    same = challenge.terms.as_typed(with_level=False)
    buttons = [
        Button(words("button.rematch"), Tap(f"challenge again {challenge.id}"), Style.GOOD),
        Button(words("button.play_deal"), Tap(f"new {same} {challenge.deal}")),
    ]
    # There is no rematch with a player who has used `forget`.
    if len(challenge.entrants) < 2:
        del buttons[0]
    return Reply("\n".join(lines).strip(), words, buttons=[buttons], pings=pings)


def outcome_lines(words: Words, challenge: VisibleChallenge) -> list[str]:
    """Each result, the winner's first, and the score between the two so far."""
    lines = [_result(words, each) for each in sorted(challenge.entrants, key=_lost)]
    if challenge.friendly:
        lines.append(words("challenge.friendly"))
    elif len(challenge.entrants) == 2:
        first, second = challenge.entrants
        lines.append(score_line(words, first.name, second.name, challenge.score))
    return lines


def _lost(entrant: Entrant) -> bool:
    return entrant.result is not None and entrant.result.outcome is ChallengeOutcome.LOST


def _result(words: Words, entrant: Entrant) -> str:
    result = entrant.result
    assert result is not None
    if result.status is Status.WON:
        time = duration(result.seconds)
        figures = words("challenge.figures", moves=result.moves, undos=result.undos, time=time)
        figures += f" · {words('share.helped')}" if result.helped else ""
    else:
        figures = words(f"challenge.{result.status}")
    return words(f"challenge.line_{result.outcome}", name=_name(entrant), figures=figures)


def under_board(
    words: Words, challenge: VisibleChallenge, player: int, *, playing: bool
) -> list[str]:
    """How the challenge stands, for one of its two players."""
    if challenge.stage is ChallengeStage.DROPPED:
        return [words("challenge.dropped")]
    if challenge.stage is ChallengeStage.DECIDED:
        results = (each.result for each in challenge.entrants if each.player == player)
        finished = any(each and each.status is Status.WON for each in results)
        return [
            *([] if finished else [words("challenge.closed")]),
            *outcome_lines(words, challenge),
        ]
    closing = relative_time(challenge.closes_at)
    if not playing:
        return [words("challenge.waiting", closing=closing)]
    rival = next((each for each in challenge.entrants if each.player != player), None)
    if rival is None:
        return [words("challenge.rival_absent", closing=closing)]
    state = "done" if rival.done else "playing" if rival.has_seen_cards else "to_come"
    return [words(f"challenge.rival_{state}", name=_name(rival), closing=closing)]


def show_list(words: Words, challenges: list[VisibleChallenge], player: int) -> Reply:
    lines, buttons = [words("challenge.list" if challenges else "challenge.none")], []
    for challenge in challenges:
        # The id, so that `challenge play 7` means the one that is listed as 7.
        number = str(challenge.id)
        rivals = [_name(each) for each in challenge.entrants if each.player != player]
        invited = f"<@{challenge.invited}>" if challenge.invited else words("challenge.anyone")
        lines.append(
            words(
                "challenge.listed" if needs_playing(challenge, player) else "challenge.listed_done",
                number=number,
                game=challenge.variant,
                rival=rivals[0] if rivals else invited,
                closing=relative_time(challenge.closes_at),
            )
        )
        buttons.append(_play_button(challenge, number))

    return Reply("\n".join(lines), words, buttons=rows_of(buttons, 3), prefer_ephemeral=True)


def needs_playing(challenge: VisibleChallenge, player: int) -> bool:
    return not any(each.done for each in challenge.entrants if each.player == player)
