import { test } from "node:test";
import { button, inspect, sees, stage } from "#browser";
import { europe } from "./support.js";

const world = stage();

test("the order box reads a zine, and says how it read each line", async () => {
  const table = await europe(world, { options: { families: "off" } });
  const france = await table.open("FRA");
  const box = france.getByLabel("Orders", { exact: true });

  await france.getByText("Type or paste orders").click();
  await box.fill("FRANCE (Ann Other) A(Par)-Bur; F(Bre) Std.\nA(Mar)-Spa (or Pie)");
  await button(france, "Save orders").click();
  await sees(france, "“or pie” is left over");
  await sees(france, "Understood: line 1, Army Paris to Burgundy; line 1, Fleet Brest holds.");
  await inspect(france, "pasted-orders");

  await box.fill("FRANCE (Ann Other) A(Par)-Bur; F(Bre) Std.\nA MAR SA PAR-BUR");
  await button(france, "Save orders").click();
  await sees(france, "Army Marseilles supports Paris to Burgundy");
});
