import { worksOffline } from "../frame/releases";
import { opening } from "../python/baked";
import { Dialog } from "./Dialog";

const KEYS = {
  "Ctrl+Z, Ctrl+Y": "undo and redo, in the helpers and the text alike",
  "Ctrl+S": "download the pack",
  "Ctrl+Space": "in the text: what can be typed here",
  "Ctrl+], Ctrl+[": "in the text: indent more or less",
  "Ctrl+F": "in the text: find and replace",
  F8: "in the text: go to the next mistake",
};

export function HelpDialog() {
  return (
    <Dialog title="How the workshop works">
      <ol>
        <li>
          Under <strong>Story and victory</strong>, name your scenario and pick a way to win.
        </li>
        <li>
          Under <strong>Map</strong>, lay out the tiles, then draw the zones and place the objectives.
        </li>
        <li>
          Under <strong>Armies</strong>, copy in your recruitment tiles. The points add up by themselves.
        </li>
        <li>
          When it says <strong>Proved</strong>, press <strong>Print</strong>.
        </li>
      </ol>
      <p>
        <strong>Proved</strong> means that however the game ends, your victory lines give exactly one result:
        never none, and never two. It does not say that the scenario is fair. <strong>Playtest</strong> has a
        computer play it many times, and reports what went wrong, what never happened and who won.
      </p>
      <p>
        The helpers write the text for you, so you never have to touch it. It is there for what they cannot
        do, such as an ability of your own. Rest the pointer on any word in it to see what it means.
      </p>
      <h3>Keys</h3>
      <table>
        <tbody>
          {Object.entries(KEYS).map(([keys, meaning]) => (
            <tr key={keys}>
              <th scope="row">{keys}</th>
              <td>{meaning}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="about">
        This is hon {opening.release}.{" "}
        {worksOffline.value && "It is stored in this browser, and works offline."} It is an unofficial fan
        tool: Heroes of Normandie belongs to Devil Pig Games. It is made with{" "}
        <a href="licences-python.txt" target="_blank">
          Python
        </a>{" "}
        and{" "}
        <a href="licences-javascript.txt" target="_blank">
          JavaScript
        </a>{" "}
        packages that have licences of their own.
      </p>
    </Dialog>
  );
}
