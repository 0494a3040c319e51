import { hash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isMeaningful, searchWords, storedTerms, TERMS_VERSION } from "./terms";

function finds(query: string, body: string) {
  const stored = storedTerms(body);
  return searchWords(query).some((word) => isMeaningful(word) && stored.includes(` ${word.term} `));
}

test.each([
  ["咖啡", "我每天早上喝咖啡"],
  ["茶", "我喜欢喝茶"],
  ["他早上喜欢喝什么茶？", "绿茶"],
  ["iphone", "我的iPhone坏了"],
  ["締め切りはいつ", "締め切りは金曜日です。"],
  ["ｺｰﾋｰ", "毎朝コーヒーを飲む"],
  ["커피를", "아침에 커피는 필수"],
  ["กาแฟ", "ฉันดื่มกาแฟทุกเช้า"],
  ["ชา", "ฉันชอบดื่มชาทุกเช้า"],
  ["cafe", "Café"],
  ["CAFÉ", "cafe\u0301"],
  ["strasse", "Hauptbahnhof, Straße 5"],
  ["istanbul", "İSTANBUL"],
  ["lodz", "Łódź"],
  ["ca phe", "cà phê sữa đá"],
  ["КОФЕ", "Пьёт кофе"],
  ["ΚΑΦΕΣ", "καφές"],
  ["قهوة", "قَهْوَة"],
  ["שלום", "שָׁלוֹם"],
  ["चाय", "मुझे चाय पसंद है"],
  ["🍵", "Loves 🍵!"],
  ["running", "She runs daily"],
  ["allergies", "A nut allergy"],
  ["go", "Ana went home"],
  ["child", "Two children"],
  ["ana", "Ana’s dog"],
  ["acme", "Uses Acme™ glue"],
  ["what's (tea) & !milk:", "Takes milk"],
  ["oolong", '{"order":{"items":["green\\noolong"]}}'],
  ["café", '{"place":"caf\\u00e9"}'],
  ["12345678901234567891", '{"order":12345678901234567891}'],
  ["order", '{"order": broken'],
])("%s finds %s", (query, body) => {
  expect(finds(query, body)).toBe(true);
});

test.each([
  ["what is the", "What is the plan"],
  ["what's", "It's Ana's"],
  ["don't", "Don called"],
  ["tea*", "team"],
  ["cat", "category"],
  ["我的", "我的咖啡"],
  ["咖啡", "我喜欢喝茶"],
  ["चाय", "चार"],
  ["role session", '{"role":"user", "session_id" : "s1"}'],
])("%s does not find %s", (query, body) => {
  expect(finds(query, body)).toBe(false);
});

test("any text gives terms that can be stored, and has all of its own words", () => {
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ unit: fc.constantFrom(..."ab' ~@我的茶カーは커피ชากแฟ่é\u0301") }),
  );
  fc.assert(
    fc.property(text, (tail) => {
      const body = `x ${tail}`;
      const stored = storedTerms(body);
      expect(stored.isWellFormed() && !stored.includes("\0")).toBe(true);
      for (const { term } of searchWords(body)) expect(stored).toContain(` ${term} `);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

// Terms are stored. If this output changes, raise TERMS_VERSION, so that older rows can be told apart.
test("the stored terms are those of this version", () => {
  const bodies = [
    "Ana Ruiz: I've bought 2 cafés, and won't be running",
    "我喝咖啡 コーヒー 커피를 กาแฟ 🍵",
    '{"role":"user","n":[1.50,"Teas"]}',
  ];
  expect({ version: TERMS_VERSION, terms: bodies.map(storedTerms) }).toMatchInlineSnapshot(`
    {
      "terms": [
        " ana ruiz ~i buy 2 cafe ~and ~will ~not ~be run @ana @ruiz ",
        " 我喝 喝咖 咖啡 ~我 喝 咖 啡 コー ーヒ ヒー 커피 피를 커 피 ~를 กาแ าแฟ กา าแ แฟ 🍵 ",
        " user 1 50 tea ",
      ],
      "version": 1,
    }
  `);
});

// The texts come from a hash, not from fast-check, whose samples may change with its version.
test("so are those of 3,000 mixed texts", () => {
  const pieces = [
    ..."   \n.,:：?？'’-\"{}[]1５²ßİıςæøłé™ﬁ我的茶カｶﾞーは커를ชา่ກខမقَשָׁचाК🍵\u0301\u0316\u20d0\u200d\u00ad\ufe0f",
    ..."Ana: |n't|'s|won't |the | running| went| children| thoughts| allergies| generously|\\n|1e3".split(
      "|",
    ),
    "\u20d0\u20d2".repeat(20),
  ];
  const terms = Array.from({ length: 3_000 }, (_, seed) => {
    const bytes = hash("sha256", String(seed), "buffer").subarray(0, 1 + (seed % 32));
    const text = Array.from(bytes, (byte) => pieces[byte % pieces.length]).join("");
    return storedTerms(seed % 5 === 0 ? JSON.stringify({ key: [text, seed] }) : text);
  });
  const digests: Record<number, string> = { 1: "09d5dc1671cd9ac0" };
  expect(hash("sha256", terms.join("\n")).slice(0, 16)).toBe(digests[TERMS_VERSION]);
});

const sentence = fc.string({ unit: fc.constantFrom(..."abeé .,1ñçКф我茶カが커ชา🍵", " the ", " running ") });

test("case and the form of accents change no term", () => {
  const property = fc.property(sentence, (text) => {
    for (const other of [text.toUpperCase(), text.normalize("NFD")])
      expect(storedTerms(other)).toBe(storedTerms(text));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("two texts have the terms of each in turn, also as the values of a JSON body", () => {
  const termsOf = (text: string) => storedTerms(text).split(" ").filter(Boolean);
  const property = fc.property(sentence, sentence, (first, second) => {
    const each = [first, second].flatMap(termsOf);
    expect(termsOf(`${first} ${second}`)).toEqual(each);
    expect(termsOf(JSON.stringify({ key: first, list: [second] }))).toEqual(each);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
