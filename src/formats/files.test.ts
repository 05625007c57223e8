import { expect, test } from 'vitest';
import { date, number, text, workbook } from '../testing/workbook.ts';
import { fileToText } from './files.ts';

test('decodes UTF-8, UTF-16 and a given encoding', async () => {
  const text = 'name,note\nthe other one,is in the café\n';
  expect(await fileToText(Buffer.from(text))).toEqual({ text, encoding: 'utf-8' });
  expect(await fileToText(Buffer.from(`\ufeff${text}`, 'utf16le'))).toEqual({ text, encoding: 'utf-16le' });
  expect((await fileToText(Uint8Array.of(0x80, 0xe9), 'windows-1252')).text).toBe('€é');
});

test('refuses bytes that are not in the encoding', async () => {
  await expect(fileToText(Uint8Array.of(0xe9, 0x20), 'utf-8')).rejects.toThrow('cannot be read as `utf-8`');
});

const BOOK = workbook({
  Cover: [[text('Plant report')]],
  Loads: [
    [text('at'), text('day'), text('clock'), text('load, kW')],
    [date('45397.396527777775'), date(45397), date(0.75), number('0.10000000000000001')],
    [date('45397.500001423607'), date(45398), date(0.5), text('007')],
  ],
});

test('reads the largest sheet of a workbook as CSV, to the millisecond', async () => {
  expect(await fileToText(BOOK)).toEqual({
    text: 'at,day,clock,"load, kW"\n2024-04-15 09:31:00,2024-04-15,18:00:00,0.1\n2024-04-15 12:00:00.123,2024-04-16,12:00:00,007\n',
    sheet: 'Loads',
    otherSheets: ['Cover'],
  });
});

test('reads the sheet that is named', async () => {
  expect((await fileToText(BOOK, undefined, 'cover')).text).toBe('Plant report\n');
  await expect(fileToText(BOOK, undefined, 'Load')).rejects.toThrow('Did you mean `Loads`?');
});

test('refuses an archive that is no workbook', async () => {
  await expect(fileToText(BOOK.subarray(0, 200))).rejects.toThrow('not an .xlsx workbook');
});
