"""Copies the keywords of grammar/hon.lark into the TextMate grammar.

python editors/vscode/update_keywords.py
"""

import re
from pathlib import Path

from hon_dsl.syntax.grammar import grammar

TEXTMATE = Path(__file__).with_name("hon.tmLanguage.json")

if __name__ == "__main__":
    keywords = "|".join(sorted(filter(str.isalpha, grammar().literals)))
    old = TEXTMATE.read_text(encoding="utf-8")
    new = re.sub(r'("keywords": .*\\b\()[\w|]+', rf"\g<1>{keywords}", old)
    TEXTMATE.write_text(new, encoding="utf-8", newline="\n")
