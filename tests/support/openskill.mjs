// Reads matches as JSON, and prints the ratings that the package openskill gives after each.
import { readFileSync } from "node:fs";
import { rate } from "../../tools/node_modules/openskill/dist/index.js";

const matches = JSON.parse(readFileSync(0, "utf8"));
const after = matches.map(({ players }) => {
    const teams = players.map((each) => [{ mu: each.mu_before, sigma: each.sigma_before }]);
    return rate(teams, { rank: players.map((each) => each.rank) }).flat();
});
console.log(JSON.stringify(after));
