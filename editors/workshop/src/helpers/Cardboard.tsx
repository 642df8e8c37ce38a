import type { View } from "../python/view";
import { Counters } from "./Counters";
import { Faces } from "./Faces";

export function Cardboard({ view }: { view: View }) {
  return (
    <>
      <Faces view={view} />
      <Counters view={view} />
    </>
  );
}
