"""A challenge's messages."""

from bot.service.contests.challenges import Entrant, VisibleChallenge
from bot.views.reply import Button, Reply, Style, Tap, rows_of
from bot.views.words import Words, duration, escape, words_for
from data.challenges import ChallengeOutcome, ChallengeStage
from data.records import Status

_NAME_LENGTH = 32


def _name(entrant: Entrant) -> str:
    return escape(entrant.name[:_NAME_LENGTH])


def _closing(challenge: VisibleChallenge) -> str:
    """Discord shows it as "in 2 days", in the reader's language."""
    return f"<t:{int(challenge.closes_at)}:R>"


def _play_button(challenge: VisibleChallenge, label: str) -> Button:
    return Button(label, Tap(f"challenge play {challenge.id}"), Style.GOOD)


def show_offer(challenge: VisibleChallenge) -> Reply:
    words, invited = words_for(challenge.language), challenge.invited
    heading = words(
        "challenge.to_player" if invited else "challenge.to_anyone",
        name=_name(challenge.entrants[0]),
        rival=f"<@{invited}>",
        game=challenge.variant,
    )
    terms = words("challenge.terms", par=challenge.par, closing=_closing(challenge))
    label = words("button.challenge_decline" if invited else "button.challenge_withdraw")
    buttons = [
        _play_button(challenge, words("button.challenge_play")),
        Button(label, Tap(f"challenge decline {challenge.id}", edits=True)),
    ]
    pings = (invited,) if invited else ()
    return Reply(f"{heading}\n{terms}", words, buttons=[buttons], pings=pings)


def show_taken(challenge: VisibleChallenge) -> Reply:
    words, (first, second) = words_for(challenge.language), challenge.entrants
    said = words("challenge.taken", name=_name(second), rival=_name(first))
    return Reply(said, words, buttons=[[_play_button(challenge, words("button.challenge_play"))]])


def show_outcome(challenge: VisibleChallenge) -> Reply:
    words = words_for(challenge.language)
    pings = tuple(each.player for each in challenge.entrants if each.may_be_pinged)
    lines = [
        words("challenge.over", game=challenge.variant, deal=challenge.deal, par=challenge.par),
        *outcome_lines(words, challenge),
        " ".join(f"<@{player}>" for player in pings),
    ]
    buttons = [
        Button(words("button.challenge_again"), Tap(f"challenge again {challenge.id}"), Style.GOOD),
        Button(words("button.play_deal"), Tap(f"new {challenge.variant.key} {challenge.deal}")),
    ]
    return Reply("\n".join(lines).strip(), words, buttons=[buttons], pings=pings)


def outcome_lines(words: Words, challenge: VisibleChallenge) -> list[str]:
    """Each result, the winner's first, and the score between the two so far."""
    lines = [_result(words, each) for each in sorted(challenge.entrants, key=_lost)]
    if len(challenge.entrants) == 2:
        first, second = challenge.entrants
        won, lost, drawn = (challenge.score[each] for each in ChallengeOutcome)
        key = "challenge.score_drawn" if drawn else "challenge.score"
        facts = {"first": _name(first), "second": _name(second), "won": won, "lost": lost}
        lines.append(words(key, **facts, drawn=drawn))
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


def own_result(words: Words, challenge: VisibleChallenge) -> list[str]:
    """Under the board of a finished game."""
    if challenge.stage is ChallengeStage.DECIDED:
        return outcome_lines(words, challenge)
    if challenge.stage is ChallengeStage.DROPPED:
        return [words("challenge.dropped")]
    return [words("challenge.waiting", closing=_closing(challenge))]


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
                closing=_closing(challenge),
            )
        )
        buttons.append(_play_button(challenge, number))

    return Reply("\n".join(lines), words, buttons=rows_of(buttons, 3), private=True)


def needs_playing(challenge: VisibleChallenge, player: int) -> bool:
    return not any(each.done for each in challenge.entrants if each.player == player)
