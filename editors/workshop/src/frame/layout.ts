// Which panes and which dialog are showing.

import { signal } from "@preact/signals";
import type { ComponentChild } from "preact";
import { wantedFile } from "../pack/open";

export type Helper = "story" | "map" | "armies" | "cardboard";

export const helper = signal<Helper>("story");
export const isTextShown = signal(!(history.state as { hidesText?: boolean } | null)?.hidesText);
// The tab's history outlasts a reload, even where storage is refused.
isTextShown.subscribe((isShown) => history.replaceState({ hidesText: !isShown }, ""));
/** A phone has room for one pane only. */
export const lonePane = signal<"sheet" | "helper" | "text">("sheet");
/** The playtest takes the place of the sheet. */
export const isPlaytestShown = signal(false);
export const dialog = signal<ComponentChild>(null);

/** The place in the text that the editor should go to next. */
export const destination = signal<{ line: number } | { from: number; to: number } | null>(null);

export function goTo(file: string, place: NonNullable<typeof destination.value>): void {
  dialog.value = null;
  wantedFile.value = file;
  isTextShown.value = true;
  lonePane.value = "text";
  destination.value = place;
}
