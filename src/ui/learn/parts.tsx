import { Check, RotateCcw, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Support } from '../../content/reference/support.ts';
import { cellText, workspaceOf, type Rows, type Setup } from '../../content/setup.ts';
import { DIALECT_NAMES, DIALECT_NAMINGS, type DialectName } from '../../engine/dialects/names.ts';
import { closest, quote } from '../../engine/wording.ts';
import { Message, Prose } from '../common/Message.tsx';
import { Highlighted } from '../editor/Highlighted.tsx';
import { openEntry } from './excursion.ts';
import { addressOf, type Page } from './page.ts';

export function Paragraph({ text }: { readonly text: string }): ReactNode {
  return (
    <p>
      <Prose text={text} />
    </p>
  );
}

export function Code({ sql }: { readonly sql: string }): ReactNode {
  return (
    <pre className="learn-code">
      <Highlighted sql={sql} dialect="standard" />
    </pre>
  );
}

interface RowsTableProps {
  readonly caption: string;
  readonly columns: readonly string[];
  readonly rows: Rows;
}

export function RowsTable({ caption, columns, rows }: RowsTableProps): ReactNode {
  return (
    <table className="learn-rows">
      <caption>{caption}</caption>
      <thead>
        <tr>
          {columns.map((column, index) => (
            <th key={index}>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {row.map((value, column) => (
              <td key={column}>{cellText(value)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export type Supports = Readonly<Record<DialectName, Support>>;

export const VERDICTS = {
  takes: { Icon: Check, words: 'gives these rows' },
  differs: { Icon: TriangleAlert, words: 'runs it, but gives other rows' },
  refuses: { Icon: X, words: 'refuses it' },
};

export function DialectList({ support }: { readonly support: Supports }): ReactNode {
  return (
    <ul className="learn-dialects" aria-label="Dialects">
      {DIALECT_NAMES.map((dialect) => {
        const { verdict, reason } = support[dialect];
        const { Icon, words } = VERDICTS[verdict];
        return (
          <li key={dialect}>
            <Icon size={14} aria-hidden />
            <div>
              <strong>{DIALECT_NAMINGS[dialect].title}</strong> {words}.
              {reason && <Paragraph text={reason} />}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

interface SearchFieldProps {
  readonly label: string;
  readonly search: string;
  readonly onChange: (search: string) => void;
  readonly found: number | undefined;
}

export function SearchField({ label, search, onChange, found }: SearchFieldProps): ReactNode {
  return (
    <search className="learn-search">
      <input
        type="search"
        className="field"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={search}
        onChange={({ target }) => onChange(target.value)}
      />
      <output className={found === 0 ? '' : 'visually-hidden'}>
        {found === 0 ? 'Nothing has all of those words.' : search && `${found} found`}
      </output>
    </search>
  );
}

interface UnknownProps extends Required<Page> {
  readonly noun: string;
  readonly names: readonly string[];
}

export function Unknown({ section, name, noun, names }: UnknownProps): ReactNode {
  const guess = closest(name, names);
  return (
    <Message tone="error" text={`There is no ${noun} named ${quote(name)}.`}>
      {guess && <a href={addressOf({ section, name: guess })}>Open {guess}</a>}
    </Message>
  );
}

export function StartOver({
  address,
  setup,
}: {
  readonly address: string;
  readonly setup: Setup;
}): ReactNode {
  return (
    <button className="quiet-button" onClick={() => openEntry(address, workspaceOf(setup))}>
      <RotateCcw size={13} aria-hidden /> Start over
    </button>
  );
}
