// Reads and fills in the "Who won?" form of a sheet.

export type Answers = Record<string, number | boolean | string>;

const rowsOf = (sheet: Element) => [...sheet.querySelectorAll<HTMLElement>(".hon-who-won [data-fact]")];

export function answersIn(sheet: Element): Answers {
  return Object.fromEntries(
    rowsOf(sheet).flatMap((row) => {
      const input = row.querySelector<HTMLInputElement>("input[type=number], input:checked");
      return input?.value ? [[row.dataset.fact ?? "", input.value] as const] : [];
    }),
  );
}

export function fillIn(sheet: Element, answers: Answers): void {
  const given = new Map(Object.entries(answers));
  for (const row of rowsOf(sheet)) {
    const answer = given.get(row.dataset.fact ?? "") ?? "";
    const text = typeof answer === "boolean" ? (answer ? "yes" : "no") : String(answer);
    for (const input of row.querySelectorAll("input")) {
      if (input.type === "radio") input.checked = input.value === text;
      else input.value = text;
    }
  }
  sheet.querySelector(".hon-who-won")?.dispatchEvent(new Event("input"));
}
