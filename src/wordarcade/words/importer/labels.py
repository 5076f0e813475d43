"""Classification of column headings, in many languages."""

import re
from unicodedata import normalize

from wordarcade.words.importer.rows import BRACKETS

WORD, HINT, CATEGORY, LANGUAGE, METADATA = "word", "hint", "category", "language", "metadata"
AMBIGUOUS_LABELS = {"question", "answer", "front", "back", "secret", "phrase", "sens", "pista", "sana", "parole"}

# A value of `--language`, then that language's names.
_LANGUAGE_NAMES = """en english inglés anglais englisch inglese engels engelska englanti engelsk angielski anglicky
    ingilizce αγγλικά английский англійська אנגלית الإنجليزية 英文 英语, es spanish español espagnol spanisch,
    fr french francés français französisch, de german alemán allemand deutsch, it italian italiano, pt portuguese
    português, nl dutch nederlands, sv swedish svenska, fi finnish suomi, da danish dansk, no norwegian norsk, pl polish
    polski, cs czech čeština česky, tr turkish türkçe, el greek ελληνικά, ru russian русский, uk ukrainian українська,
    he hebrew עברית, ar arabic العربية, other latin latein welsh irish hindi chinese japanese korean 中文"""

# The first kind that matches any word of a heading wins: `English word` is WORD, and `Word meaning` is HINT.
_LABELS = {
    HINT: """hint clue definition meaning description translation question back indice traduction sens pista definición
        significado traducción hinweis tipp bedeutung übersetzung erklärung definizione significato traduzione dica
        definição tradução betekenis vertaling ledtråd betydelse översättning vihje käännös betydning oversættelse
        oversettelse podpowiedź znaczenie tłumaczenie nápověda význam překlad ipucu anlam anlamı çeviri υπόδειξη σημασία
        μετάφραση подсказка значение перевод підказка значення переклад רמז פירוש תרגום تلميح المعنى معنى الترجمة ترجمة
        提示 释义 意思""",
    CATEGORY: """category categories topic theme catégorie categoría tema kategorie thema kategori kategoria κατηγορία
        категория категорія тема קטגוריה الفئة 类别""",
    METADATA: "id no number lesson unit week chapter level type class pos part speech example sentence note tag",
    WORD: """word spelling secret term vocabulary vocab phrase answer front mot terme vocabulaire palabra término
        vocabulario wort wörter begriff vokabel vokabeln parola parole palavra woord woorden ord sana sanat słowo słówko
        slovo kelime sözcük λέξη λέξεις слово слова מילה الكلمة كلمة 单词 词语""",
    LANGUAGE: re.sub(r"(^|,)\s*\w+", "", _LANGUAGE_NAMES),
    "": "target key new my the in en or of",  # qualifiers, which are ignored
}


def _split_heading(heading: str) -> list[str]:
    """Return the words of `heading`, without case, accents or a plural `s`."""
    bare = re.sub("[\u0300-\u036f]", "", normalize("NFD", heading.casefold())).replace("ı", "i")
    return [part.removesuffix("s") for part in re.findall(r"[^\W\d_]+", bare)]


_KINDS = {part: kind for kind, labels in _LABELS.items() for part in _split_heading(labels)}
_GROUP_LABELS = set(_split_heading("group grupo groupe gruppe gruppen gruppo groep grupp grupa группа група"))
_GROUP_QUALIFIERS = set(_split_heading("spelling reading ability pupil student name"))
_LANGUAGE_CODES = {name: names.split()[0] for names in _LANGUAGE_NAMES.split(",") for name in _split_heading(names)[1:]}


def get_kind(heading: str, is_exact: bool = False) -> str:
    """Return the column kind for `heading`, or "". Unless `is_exact`, a short heading may contain unknown words."""
    parts = [part for part in _split_heading(BRACKETS.sub("", heading[:100])) if _KINDS.get(part) != ""]
    kinds = {_KINDS.get(part) for part in parts}
    if None in kinds:  # a language is no evidence here: `French bread`
        labels = [] if is_exact or len(parts) > 3 else [part for part in parts if part not in AMBIGUOUS_LABELS]
        kinds = {_KINDS.get(part) for part in labels} & {WORD, HINT, CATEGORY}
    return next((kind for kind in _LABELS if kind in kinds), "")


def is_group_heading(heading: str) -> bool:
    """Return whether `heading` means groups of pupils. `Food group` and `Group 1` do not."""
    parts = set(_split_heading(BRACKETS.sub("", heading[:100])))
    return bool(parts & _GROUP_LABELS) and parts <= _GROUP_LABELS | _GROUP_QUALIFIERS and not re.search(r"\d", heading)


def get_language(heading: str) -> str:
    """Return the code of the first language that `heading` names, or ""."""
    return next((_LANGUAGE_CODES[part] for part in _split_heading(heading) if part in _LANGUAGE_CODES), "")
