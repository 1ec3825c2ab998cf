// Reads a JSON array of pages, and prints mdream's Markdown for each with the
// CPU time that converting them took.
import { json } from "node:stream/consumers";
import { htmlToMarkdown } from "mdream";

const pages = await json(process.stdin);
const convert = (page) => htmlToMarkdown(page, { minimal: true, frontmatter: false });
pages.slice(0, 20).forEach(convert);

const before = process.cpuUsage();
const texts = pages.map(convert);
const { user, system } = process.cpuUsage(before);
console.log(JSON.stringify({ texts, ms: (user + system) / 1000 }));
