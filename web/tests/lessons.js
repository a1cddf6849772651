import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";

import { DESKTOP, PHONE, visit } from "./browser.js";

const TREE = "start=%5B%5B3,5%5D,%5B2,9%5D%5D&v=1";

test("a tree is typed, stepped through, kept in the address and exported", async (t) => {
  const user = await visit(t);
  await user.press("Play Search steps", "Type a tree");
  await user.page.keyboard.type("[[3,5],[2,9]]");
  await user.keys("Enter", "c");
  assert.match(await user.status(), /the leaf 9 cannot matter/);
  assert.equal(await user.link(), `#game=tree&${TREE.replace("&v", "&step=12&v")}`);
  await user.reload();
  assert.match(await user.status(), /the leaf 9 cannot matter/);
  await user.keys("Control+e");
  const download = await user.download(() => user.press("This step as PNG"));
  const content = fs.readFileSync(await download.path()).toString("base64");
  const width = await user.page.evaluate(async (content) => {
    const bytes = Uint8Array.from(atob(content), (c) => c.charCodeAt(0));
    return (await createImageBitmap(new Blob([bytes]))).width;
  }, content);
  assert.ok(download.suggestedFilename().endsWith(".png") && width > 1000);
});

test("a quiz's link hides the answers, also after a reload, and is answered on a phone", async (t) => {
  const user = await visit(t, `#game=tree&algorithm=minimax&quiz=true&${TREE}`, PHONE);
  await user.reload();
  for (const [node, value] of Object.entries({ "Node 1": "3", "Node 2": "2", Root: "3" })) {
    await user.press(node);
    await user.page.keyboard.type(value);
    await user.press("OK");
  }
  await user.press("Check");
  assert.equal(await user.status(), "All 3 are right.");
});

test("each blank of a quiz starts afresh, and a leaf takes all the digits typed at it", async (t) => {
  const user = await visit(t, `#game=tree&quiz=true&${TREE}`);
  await user.press("Node 1");
  await user.page.keyboard.type("3\n-inf\n3\n");
  await user.settle();
  assert.ok(await user.has("Node 1, 3, α = −∞, β = 3"));
  await user.press("Show the search", "Node 2.2");
  await user.page.keyboard.type("-12\n");
  await user.settle();
  assert.match(await user.link(), /2,-12%5D/);
});

test("a finished game opens in Review, a reload stays there, and Back leads to its board", async (t) => {
  const user = await visit(t, "#game=connect4&moves=4,4,5,5,6,6,7&v=1", DESKTOP);
  assert.match(await user.status(), /^Move 4: O played column 5\. The losing move.* X gets two ways to win/);
  await user.press("Later");
  await user.reload();
  assert.match(await user.status(), /^Move 5: X/);
  await user.travel(-1);
  assert.match(await user.status(), /^X wins!/);
});

test("a link asks for the best move with the values hidden", async (t) => {
  const user = await visit(t, "#game=tictactoe&moves=b2,b1&quiz=true&v=1");
  await user.reload();
  assert.match(await user.status(), /^Win in 5/);
  await user.press("b3");
  assert.match(await user.status(), /^No: it turns a win into a draw/);
});

test("on a phone a new player loses a game, sees why, and solves a puzzle", async (t) => {
  const user = await visit(t, "", PHONE);
  await user.press("Play Tic-tac-toe", "O: perfect");
  while (/Your move/.test(await user.status())) await user.press(/^[abc][123]$/);
  await user.press("Review this game");
  assert.match(await user.status(), /turns a draw into a loss\. O (gets two ways to win|wins at once)/);
  await user.press("Back", "Menu", "Play Puzzles", "Practise my mistakes");
  assert.match(await user.status(), /^Find a better move As X, you played/);
  await user.press("Show the answer");
  await user.press(/Best for X: (\w+)/.exec(await user.status())[1]);
  assert.match(await user.status(), /^Right/);
});

test("a game's steps outlive a reload, and Back and Esc then lead to its board", async (t) => {
  const user = await visit(t, "#game=tictactoe&algorithm=mcts&moves=b2,b1&step=end&v=1");
  const verdict = await user.status();
  assert.match(verdict, /^After 100 random games it chooses/);
  await user.reload();
  assert.equal(await user.status(), verdict);
  await user.travel(-1);
  assert.equal(await user.link(), "#game=tictactoe&moves=b2,b1&v=1");
  await user.keys("a", "ArrowRight");
  await user.reload();
  await user.keys("Escape");
  assert.equal(await user.link(), "#game=tictactoe&moves=b2,b1&v=1");
});

test("a phone types a seed, and gives a node its kind and probability", async (t) => {
  const user = await visit(t, `#game=tree&${TREE}`, PHONE);
  await user.press("Node 1", "Edit the node", "Chance", "Close", "Node 1.1", "Edit the node", "Probability");
  await user.page.keyboard.type("1/3");
  await user.press("Close");
  assert.match(decodeURIComponent(await user.link()), /start=\[chance:\[1\/3:3,2\/3:5\],\[2,9\]\]&v=2$/);
  await user.press("New tree", "Random tree", "Seed: type");
  await user.page.keyboard.type("4711");
  await user.press("OK");
  assert.ok(await user.has("Seed: type, now 4711"));
});

test("an embedded tree has no bar, and steps", async (t) => {
  const user = await visit(t, `#game=tree&embed=true&${TREE}`);
  await user.press("Next cut");
  assert.match(await user.status(), /the leaf 9 cannot matter/);
  assert.ok(!(await user.has("Menu")) && (await user.link()).includes("embed=true"));
});

test("a class set is made, answered on a phone across a reload, and marked", async (t) => {
  const teacher = await visit(t, `#game=tree&algorithm=minimax&${TREE}`);
  await teacher.press("Class set", "Depth 3");
  await teacher.page.keyboard.type("1\n");
  await teacher.settle();
  const files = new Map();
  teacher.page.on("download", (download) => files.set(download.suggestedFilename(), download));
  const file = async (name) => {
    while (!files.has(name)) await teacher.page.waitForEvent("download");
    return fs.readFileSync(await files.get(name).path(), "latin1");
  };
  await teacher.page.evaluate(() => navigator.clipboard.writeText("Ada Quill\nBo Reyes\n"));
  await teacher.keys("Control+v");
  await teacher.page.keyboard.type("Cy Tran");
  await teacher.press("Make it");
  assert.match(await file("worksheets.pdf"), /^%PDF/);
  assert.match(await file("answers.pdf"), /^%PDF/);
  const links = (await file("links.csv")).match(/#game=.+/g);
  assert.equal(links.length, 3);

  const student = await visit(t, links[2], PHONE);
  const leaves = [...new URLSearchParams(links[2]).get("start").split("-")[1]].map((digit) => parseInt(digit, 36));
  await student.press("Root");
  await student.page.keyboard.type(String(Math.max(...leaves)));
  await student.press("OK");
  await student.reload();
  assert.ok(!(await student.has("Check")));
  await student.press("Hand in");
  const handIn = await student.page.evaluate(() => navigator.clipboard.readText());
  await student.page.goto(`${student.address}?again${new URL(handIn).hash}`);
  assert.match(await (await student.settle()).status(), /^Cy Tran: This is what was handed in/);

  // One line, into the form's own field, on another day.
  await teacher.reload();
  await teacher.page.evaluate((text) => navigator.clipboard.writeText(text), handIn);
  await teacher.press("Class set");
  await teacher.keys("Control+v");
  assert.match(await file("marks.csv"), /Ada Quill,,1,,1,,\n.*\nCy Tran,1,1,,3,0,\n/);
  assert.match(await teacher.status(), /2 of 3 students missing Ada Quill \(sheet 1\) Bo Reyes/);
});

test("names are drawn in the browser's fonts, and a gradebook that is dropped on the marks is filled in", async (t) => {
  const teacher = await visit(t, `#game=tree&algorithm=minimax&${TREE}`);
  assert.equal(await teacher.page.locator("input[type=file]").count(), 1);
  const files = new Map();
  teacher.page.on("download", (download) => files.set(download.suggestedFilename(), download));
  const path = async (name) => {
    while (!files.has(name)) await teacher.page.waitForEvent("download");
    return files.get(name).path();
  };
  const drop = async (name, text) => {
    await teacher.page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      [name, text],
    );
    await teacher.page.waitForTimeout(500);
    await teacher.settle();
  };
  const book = 'Student,ID,Week 3 (9)\r\nPoints Possible,,4\r\n"李, 小龙",101,\r\n"李, 小龙",102,\r\n';
  await teacher.press("Class set");
  await drop("roster.csv", book.replace("小龙", "\u0378"));
  await teacher.press("Make it");
  assert.match(await teacher.status(), /cannot be printed.*U\+0378/);
  await drop("roster.csv", book);
  await teacher.press("Make it");
  const pdf = await path("worksheets.pdf");
  assert.match(execFileSync("pdftotext", [pdf, "-"], { encoding: "utf8" }), /李, 小龙.*ID 102/s);
  const corner = ["-gray", "-r", "72", "-f", "1", "-l", "1", "-x", "22", "-y", "24", "-W", "16", "-H", "20", pdf];
  const ink = execFileSync("pdftoppm", corner).subarray(-320);
  assert.ok(ink.filter((shade) => shade < 128).length > 40);

  const links = fs.readFileSync(await path("links.csv"), "utf8").match(/#game=.+?&v=3/g);
  const student = await visit(t, links[1], PHONE);
  assert.equal(await student.page.getByRole("button", { name: /^(Node|Root)/ }).count(), 40);
  await student.press("Hand in");
  const handIn = await student.page.evaluate(() => navigator.clipboard.readText());
  await drop("responses.txt", `${handIn}\n${handIn}`);
  await drop("export.csv", book);
  await teacher.press("Column", /^Week 3/, "Fill it in");
  assert.equal(fs.readFileSync(await path("export.csv"), "utf8"), book.replace("102,", "102,0"));
});
