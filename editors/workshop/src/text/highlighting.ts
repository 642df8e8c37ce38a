// Colours and indentation, which have to work before Python has loaded. The keywords are the grammar's.

import { HighlightStyle, indentService, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { opening } from "../python/baked";

const KEYWORDS = new Set(opening.keywords);
const LONG_QUOTE = /^["“”„]{3}/;

const language = StreamLanguage.define({
  startState: () => ({ isInLongText: false }),
  token(stream, state) {
    if (state.isInLongText) {
      while (!stream.eol() && state.isInLongText) {
        if (stream.match(LONG_QUOTE)) state.isInLongText = false;
        else stream.match(/^\\?./su);
      }
      return "string";
    }
    if (stream.match(LONG_QUOTE)) {
      state.isInLongText = true;
      return "string";
    }
    if (stream.match(/^(?:"(?:\\.|[^"\\])*"?|[“„«](?:\\.|[^"”»\\])*["”»]?)/)) return "string";
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^[xd]?\d+(?:\.\d+)?\b/)) return "number";
    if (!stream.match(/^[\p{L}_][\p{L}\p{N}_]*/u)) stream.next();
    const isAName = stream.string[stream.start - 1] === "." || stream.peek() === ".";
    return KEYWORDS.has(stream.current().toLowerCase()) && !isAName ? "keyword" : null;
  },
  languageData: { commentTokens: { line: "#" } },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.string, class: "string" },
  { tag: tags.number, class: "number" },
  { tag: tags.comment, class: "comment" },
]);

const indentation = indentService.of((context, at) => {
  const { text, from } = context.lineAt(at, -1);
  return context.lineIndent(from, -1) + (/^[^#]*:\s*(#.*)?$/.test(text) ? context.unit : 0);
});

export const highlighting = [language, syntaxHighlighting(colours), indentation];
