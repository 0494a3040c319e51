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
