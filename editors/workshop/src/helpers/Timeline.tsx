// The set-up, and the events of later turns.

import { capitalised } from "../frame/Words";
import { edit } from "../pack/editing";
import type { Tell, TimedEvent, View } from "../python/view";
import { Adders, AskChoice, AskNumber, AskText } from "./AddForm";
import {
  type Choice,
  InTheText,
  NumberField,
  Remove,
  Section,
  Select,
  sideChoices,
  TextField,
} from "./controls";

const EVERYONE = "Everyone";

const moments = (view: View): Choice[] => [
  ["start of:", "Start of the turn"],
  ...view.choices.phases.flatMap((phase) =>
    ["start of", "end of"].map(
      (edge) => [`${edge}:${phase}`, `${capitalised(edge)} ${capitalised(phase)}`] as const,
    ),
  ),
  ["end of:", "End of the turn"],
];

function momentOf(choice: string | null) {
  const [edge, phase] = (choice ?? "").split(":");
  return { edge, phase: phase === "" ? null : phase };
}

function Instruction({ view, tell }: { view: View; tell: Tell }) {
  return (
    <div class="row top-aligned">
      <Select
        bare
        label="For"
        value={tell.side}
        choices={sideChoices(view, EVERYONE)}
        commit={(side) => edit("set_listener", tell.id, { side })}
      />
      <TextField
        bare
        live
        rows={2}
        label="Instruction"
        class="wide"
        value={tell.text.text}
        commit={(text, manner) => edit("set_string", tell.text.id, { text }, manner)}
      />
      <Remove what="this instruction" part={tell} />
    </div>
  );
}

function Rules({ view }: { view: View }) {
  return (
    <>
      {view.rules.map((rule) => (
        <div class="row" key={rule.id}>
          <span class="wide">{rule.name}</span>
          {rule.arguments.map(({ id, side, number, text }) => {
            const shared = {
              bare: true,
              key: id,
              label: rule.name,
              commit: (value: unknown) => edit("set_argument", id, { value }),
            };
            if (side) return <Select {...shared} value={side} choices={sideChoices(view)} />;
            return number === null ? (
              <code key={id}>{text}</code>
            ) : (
              <NumberField {...shared} value={number} />
            );
          })}
          <Remove what={`the rule ${rule.name}`} part={rule} />
        </div>
      ))}
    </>
  );
}

export function Setup({ view }: { view: View }) {
  const unused = view.choices.rules.filter(({ name }) => !view.rules.some((it) => it.name === name));
  function useRule(name: string): Promise<boolean> {
    const sorts = unused.find((it) => it.name === name)?.parameters ?? [];
    return edit("use_rule", "", {
      name,
      arguments: sorts.map((sort) => (sort === "side" ? view.sides[0]?.word : 1)),
    });
  }
  return (
    <Section title="Set-up">
      <NumberField
        label="Cards that each side draws"
        min={0}
        placeholder="0"
        value={view.cards}
        commit={(cards, manner) => edit("set_cards", "", { cards }, manner)}
      />
      <Rules view={view} />
      {view.setup.map((tell) => (
        <Instruction key={tell.id} view={view} tell={tell} />
      ))}
      <Adders
        forms={[
          {
            button: "Instruction",
            label: "Add a set-up instruction",
            children: (
              <>
                <AskText
                  name="text"
                  label="Instruction"
                  placeholder="Place two sandbags anywhere in your zone."
                />
                <AskChoice name="side" label="For" choices={sideChoices(view, EVERYONE)} />
              </>
            ),
            submit: (it) => edit("add_instruction", "", { side: it.choice("side"), text: it.text("text") }),
          },
          ...unused.slice(0, 1).map(() => ({
            button: "Rule",
            label: "Add a rule from the books",
            children: <AskChoice name="name" label="Rule" choices={unused.map(({ name }) => [name, name])} />,
            submit: (it: { text: (name: string) => string }) => useRule(it.text("name")),
          })),
        ]}
      />
    </Section>
  );
}

function Event({ view, event }: { view: View; event: TimedEvent }) {
  const { moment } = event;
  return (
    <div class="card">
      <div class="row">
        {moment ? (
          <>
            <NumberField
              label="Turn"
              min={1}
              placeholder="each"
              value={moment.turn}
              commit={(turn, manner) => edit("set_moment", moment.id, { turn }, manner)}
            />
            <Select
              label="When"
              class="wide"
              value={`${moment.edge}:${moment.phase ?? ""}`}
              choices={moments(view)}
              commit={(it) => edit("set_moment", moment.id, momentOf(it))}
            />
          </>
        ) : (
          <span class="wide">{capitalised(event.when)}</span>
        )}
        <Remove what={`the event ${event.when}`} part={event} />
      </div>
      {event.tells.map((tell) => (
        <Instruction key={tell.id} view={view} tell={tell} />
      ))}
      {event.has_more && <InTheText part={event} />}
    </div>
  );
}

export function Events({ view }: { view: View }) {
  return (
    <Section title="Timed events" about="Reinforcements, nightfall: whatever happens on a given turn.">
      {view.events.map((event) => (
        <Event key={event.id} view={view} event={event} />
      ))}
      <Adders
        forms={[
          {
            button: "Event",
            label: "Add an event",
            children: (
              <>
                <AskText
                  name="text"
                  label="What happens"
                  placeholder="The reserves enter by the north road."
                />
                <AskNumber name="turn" label="Turn" min={1} placeholder="each" />
                <AskChoice name="moment" label="When" choices={moments(view)} />
                <AskChoice name="side" label="For" choices={sideChoices(view, EVERYONE)} />
              </>
            ),
            submit: (it) =>
              edit("add_event", "", {
                ...momentOf(it.choice("moment")),
                turn: it.number("turn"),
                side: it.choice("side"),
                text: it.text("text"),
              }),
          },
        ]}
      />
    </Section>
  );
}
