// Checks a game's export by docs/audit.md alone: the chain, the seal, the texts, the photos and the service's dice.
// Prints the score as ruled. Usage: node verify.js game.jsonl keys.json
const { ok } = require("node:assert");
const { createHash, createHmac, createPublicKey, verify } = require("node:crypto");
const { readFileSync } = require("node:fs");

const sha256 = (data) => createHash("sha256").update(data).digest("hex");
const bytes = (hex) => Buffer.from(hex, "hex");

function face(seed, { key, index, sides }) {
  for (let attempt = 0; ; attempt++) {
    const n = createHmac("sha256", seed).update(`${key}\n${index}\n${sides}\n${attempt}`).digest().readUInt32BE(0);
    if (n < 2 ** 32 - (2 ** 32 % sides)) return (n % sides) + 1;
  }
}

const lines = readFileSync(process.argv[2], "utf8").trim().split(/\r?\n/);
const keys = JSON.parse(readFileSync(process.argv[3], "utf8")).items;
const seal = JSON.parse(lines.pop());
ok(seal.type === "seal", "the seal is missing");

const seats = JSON.parse(lines[0]).body.setup.seats;
const scores = [Object.fromEntries(seats.map(({ seat }) => [seat, 0]))];
const faces = new Map();
let prev = "0".repeat(64);
let commitment = null;
let unproven = [];

lines.forEach((line, index) => {
  const { body, ...entry } = JSON.parse(line);
  const seq = index + 1;
  ok(entry.format === 1 && entry.stream === seal.stream && entry.seq === seq && entry.prev === prev, `seq ${seq}: chain`);
  prev = sha256(line);

  ok(!(commitment && body.commitment), `seq ${seq}: a second commitment`);
  commitment ??= body.commitment;
  for (const draw of body.draws ?? []) {
    const die = `${draw.key}\n${draw.index}\n${draw.sides}`;
    if (!faces.has(die) && seq > 1) unproven.push(draw);
    ok((faces.get(die) ?? draw.face) === draw.face, `seq ${seq}: a die was rolled again`);
    faces.set(die, draw.face);
  }
  if (body.seed) {
    ok(sha256(bytes(body.seed)) === commitment, `seq ${seq}: another seed`);
    ok(unproven.every((draw) => face(bytes(body.seed), draw) === draw.face), `seq ${seq}: the seed gives other dice`);
    [commitment, unproven] = [null, []];
  }

  const turnsBack = ["play_undone", "verdict_given", "game_corrected"].includes(body.type) && body.base;
  const score = { ...scores[turnsBack ? body.base : index] };
  for (const event of [body, ...(body.actions ?? [])].flatMap((part) => part.events ?? [])) {
    if (event.type === "points_scored") score[event.seat] += event.points;
  }
  scores.push(score);
});

ok(seal.entries === lines.length && seal.prev === prev, "the seal is for other entries");
ok(keys.some((key) => key.public_key === seal.key.public_key), "the seal's key is not one of yours");
const jwk = { kty: "OKP", crv: "Ed25519", x: bytes(seal.key.public_key).toString("base64url") };
const message = Buffer.from(`letopis seal 1\n${seal.stream}\n${seal.entries}\n${seal.prev}\n${seal.time}`);
ok(verify(null, message, createPublicKey({ key: jwk, format: "jwk" }), bytes(seal.signature)), "the seal is forged");
for (const { digest, salt, person, text } of seal.texts) {
  const logged = lines.some((line) => line.includes(`"${digest}"`));
  ok(logged && digest === `text:${sha256(`${salt}\n${person}\n${text}`)}`, "a text was never logged");
}
for (const { digest, jpeg } of seal.photos ?? []) {
  const text = `photo:${sha256(Buffer.from(jpeg, "base64"))}`;
  ok(seal.texts.some((each) => each.digest === digest && each.text === text), "a photo was never logged");
}

console.log(JSON.stringify({ entries: lines.length, score: scores.at(-1), unproven_dice: unproven.length }));
