"""One sample of each block type, with HTML metacharacters in every text field."""

from wordarcade.ui import blocks as b

HTML_INJECTION = '"><script>&'
_SCORE = b.Score(1, 2)
SAMPLE_BLOCKS = [
    b.Text(HTML_INJECTION),
    b.Heading(HTML_INJECTION),
    b.Picture(HTML_INJECTION, ((("plain", HTML_INJECTION),),), ((("good", HTML_INJECTION),),)),
    b.Word(HTML_INJECTION),
    b.WordPreview(HTML_INJECTION, HTML_INJECTION),
    b.Progress(HTML_INJECTION, 1, 2),
    b.Keyboard(HTML_INJECTION),
    b.LabeledValue(HTML_INJECTION, HTML_INJECTION),
    b.Letters(HTML_INJECTION, hits=HTML_INJECTION),
    b.PagedWordList(HTML_INJECTION, 1, len(HTML_INJECTION), [HTML_INJECTION]),
    b.Clues([(HTML_INJECTION, 1, 0)]),
    b.Table(HTML_INJECTION, [HTML_INJECTION], [[HTML_INJECTION]], "{0}"),
    b.Table("", ["Name"], [], "{0}", empty_text=HTML_INJECTION),
    b.BarChart(HTML_INJECTION, [(HTML_INJECTION, 1)]),
    b.CopyableText([HTML_INJECTION]),
    b.Link(HTML_INJECTION, HTML_INJECTION),
    b.Link(HTML_INJECTION, HTML_INJECTION, private=True),
    b.RoomOverview(HTML_INJECTION, HTML_INJECTION, [(HTML_INJECTION, 1, 10)], 2),
    b.ResultsMatrix([HTML_INJECTION], [(HTML_INJECTION, [b.MatrixMark.RIGHT])], [(HTML_INJECTION, [_SCORE])], [_SCORE]),
    b.ResultsMatrix([HTML_INJECTION * 2], [(HTML_INJECTION, [b.MatrixMark.NOT_ASSIGNED])]),
    b.ProgressTable(
        [b.ProgressColumn(1, HTML_INJECTION, HTML_INJECTION, _SCORE)],
        [
            b.ProgressRow(
                HTML_INJECTION, [(b.Attendance.UNFINISHED, _SCORE)], _SCORE, b.Trend.FALLING, 1, b.Text(HTML_INJECTION)
            )
        ],
        _SCORE,
    ),
    b.Calendar(
        HTML_INJECTION, [HTML_INJECTION], [[b.CalendarDay(1, [("good", HTML_INJECTION)], *[HTML_INJECTION] * 2)]]
    ),
    b.Podium([(1, HTML_INJECTION, HTML_INJECTION)]),
    b.Upload(HTML_INJECTION),
    b.Row([[b.Text(HTML_INJECTION)]]),
]
_SAMPLE_FRAMES = ((("gold", 0, 1, HTML_INJECTION),),)
SAMPLE_EVENTS = (
    b.LettersFound((0, 2)),
    b.GuessMissed(),
    b.LifeLost(1),
    b.ClueGiven(0),
    b.WordSpelled(),
    b.AnswerRejected(),
    b.RoundWon(0, 10),
    b.RoundLost(),
    b.TopRankReached(1),
    b.LocaleChosen("de"),
    b.PictureChanged(_SAMPLE_FRAMES, _SAMPLE_FRAMES),
)
