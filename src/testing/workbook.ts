import { strToU8, zipSync } from 'fflate';

export const text = (value) => `t="inlineStr"><is><t>${value}</t></is>`;
export const number = (value) => `><v>${value}</v>`;
export const date = (value) => `s="1"><v>${value}</v>`;

export function workbook(sheets) {
  const each = (items, write) => items.map((item, index) => write(item, index + 1)).join('');
  const names = Object.keys(sheets);
  const sheetType = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet';
  const parts = {
    'xl/workbook.xml': `<workbook><sheets>${each(names, (name, n) => `<sheet name="${name}" r:id="r${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each(names, (_, n) => `<Relationship Id="r${n}" Type="${sheetType}" Target="${n}.xml"/>`)}</Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>',
  };
  const row = (cells, r) =>
    `<row r="${r}">${each(cells, (cell, c) => `<c r="${' ABCD'[c]}${r}" ${cell}</c>`)}</row>`;
  names.forEach((name, index) => {
    parts[`xl/${index + 1}.xml`] = `<worksheet><sheetData>${each(sheets[name], row)}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
