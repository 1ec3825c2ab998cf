// Takes a peer's name, a number of passes and some files, and prints the mean
// CPU time in ms that the peer takes for each file, after one pass to warm up.
import { readFileSync } from "node:fs";

const peers = {
  async liteparse() {
    const { LiteParse } = await import("@llamaindex/liteparse");
    const parser = new LiteParse({ ocrEnabled: false, outputFormat: "markdown", quiet: true });
    return (bytes) => parser.parse(bytes);
  },
  async anydoc() {
    const { toMarkdownBytes } = await import("@firecrawl/anydoc");
    return (bytes) => toMarkdownBytes(bytes);
  },
};

const [peer, passes, ...paths] = process.argv.slice(2);
const convert = await peers[peer]();
const files = paths.map((path) => readFileSync(path));
for (const file of files) await convert(file);

const times = [];
for (const file of files) {
  const before = process.cpuUsage();
  for (let pass = 0; pass < passes; pass++) await convert(file);
  const { user, system } = process.cpuUsage(before);
  times.push((user + system) / 1000 / passes);
}
console.log(JSON.stringify(times));
