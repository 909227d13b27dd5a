import assert from "node:assert/strict";
import { test } from "node:test";
import { checkCodes } from "../../src/model/completion-codes.js";
import { sheetOf } from "../../src/model/spreadsheet.js";

const HOLDERS = ["CD25-68VK", "7H3M-XY9P", "2345-6789"].map((completionCode) => ({ completionCode }));
const verdictsOf = (list) => checkCodes(list, HOLDERS).map(({ verdict, code }) => `${verdict} ${code}`.trim());

test("a code is found however it is typed, and whatever stands beside it", () => {
  for (const line of [
    "cd2568vk",
    "cdzs-gbuk",
    "CD25 – 68VK.",
    "C D 2 5 6 8 V K",
    "\ufeffＣＤ２５－６８\u200bＶＫ",
    "Mary-Jane\t20251234\tCD25-68VK\t2027-03-01",
    '"Name, First";"<p>My code is cd25-68vk!</p>"',
    "完了コードCD25-68VK",
    "CD25-68VK, again CD25-68VK",
  ])
    assert.deepEqual(verdictsOf(line), ["valid CD25-68VK"], line);
  assert.deepEqual(verdictsOf("23456789 7h3m-xy9p"), ["valid 2345-6789", "valid 7H3M-XY9P"]);
});

test("a wrong code is told from no code, and one that is handed in twice marks both lines", () => {
  for (const code of ["CD25-68VX", "CD25-68V", "CD2O-68VK", "cd2568vx", "CDFH-JKMN"])
    assert.deepEqual(verdictsOf(`s2345678\t${code}`), [`unknown ${code}`]);
  for (const line of ["Name\tCode", "Mary-Jane\t2025-2026\t33445566", "Krzysztof", "XCD25-68VKXX"])
    assert.deepEqual(verdictsOf(line), ["none"], line);
  const lines = checkCodes("\na CD25-68VK\r\nb 7H3M-XY9P\rc cd2568vk\n\n", HOLDERS);
  assert.deepEqual(
    lines.map(({ verdict, sharedBy }) => [verdict, sharedBy]),
    [
      ["blank", undefined],
      ["twice", [2, 4]],
      ["valid", [3]],
      ["twice", [2, 4]],
    ],
  );
});

test("a saved cell never becomes a formula or two cells", () => {
  assert.equal(sheetOf([["=1+1", ' @a,"b"', "c;=d", -1]], ","), `'=1+1,"' @a,""b""","c;=d",-1\r\n`);
});
