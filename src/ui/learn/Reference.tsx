import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { LESSONS } from '../../content/lessons/course.ts';
import type { Article } from '../../content/lookup/article.ts';
import { REFERENCE_GROUPS, referenceAddress, type ReferenceEntry } from '../../content/reference/entry.ts';
import { searchIn } from '../../content/search.ts';
import { workspaceOf, type Rows, type Setup } from '../../content/setup.ts';
import { DIALECT_NAMINGS } from '../../engine/dialects/names.ts';
import { Prose } from '../common/Message.tsx';
import { useAnswer } from '../state/engine.ts';
import { openEntry, resumeExcursion } from './excursion.ts';
import { lessonAddress } from './Lessons.tsx';
import { Code, DialectList, Paragraph, RowsTable, SearchField, Unknown } from './parts.tsx';

/** Outlasts the list, so that it is still there on the way back from an entry. */
const useSearch = create(() => '');

export function ReferenceList(): ReactNode {
  const search = useSearch();
  const { answer: entries } = useAnswer('referenceIndex', {});
  const found = searchIn(
    entries ?? [],
    search,
    ({ title, terms }) => [title, ...terms],
    ({ syntax, summary, keywords = '', errorCodes = [] }) =>
      `${syntax} ${summary} ${keywords}  ${errorCodes.join(' ')}`,
  );
  return (
    <>
      <SearchField
        label="Search the reference"
        search={search}
        onChange={useSearch.setState}
        found={entries && found.length}
      />
      {search.trim() ? (
        <EntryLinks entries={found} />
      ) : (
        entries &&
        Object.entries(REFERENCE_GROUPS).map(([group, title]) => (
          <div key={group}>
            <h3 className="learn-label">{title}</h3>
            <EntryLinks entries={entries.filter((entry) => entry.group === group)} />
          </div>
        ))
      )}
    </>
  );
}

function EntryLinks({ entries }: { readonly entries: readonly ReferenceEntry[] }): ReactNode {
  return (
    <ul className="learn-list">
      {entries.map(({ id, title, summary }) => (
        <li key={id}>
          <a className="learn-entry" href={referenceAddress(id)}>
            <strong>{title}</strong>
            <span className="learn-note clipped">
              <Prose text={summary} />
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}

export function ReferencePage({ name }: { readonly name: string }): ReactNode {
  const { answer: entries } = useAnswer('referenceIndex', {});
  const { answer: article } = useAnswer('referenceArticle', { id: name });
  if (article) return <OpenArticle {...article} />;
  const ids = entries?.map(({ id }) => id);
  if (!ids || ids.includes(name)) return null;
  return (
    <>
      <Unknown section="reference" name={name} noun="entry" names={ids} />
      <ReferenceList />
    </>
  );
}

function OpenArticle(article: Article): ReactNode {
  const { id, group, title, syntax, summary, terms, example, setup, columns, support } = article;
  const lessons = LESSONS.filter(({ seeAlso }) => seeAlso.includes(id));
  return (
    <>
      <div>
        <p className="learn-label learn-place">{REFERENCE_GROUPS[group]}</p>
        <h3 className="learn-title">{title}</h3>
      </div>
      <pre className="learn-code">{syntax}</pre>
      <Paragraph text={summary} />
      {group === 'function' && terms.length > 1 && (
        <Paragraph text={`Also spelled \`${terms.slice(1).join('`, `')}\`.`} />
      )}
      <RunnableExample id={id} setup={setup} columns={columns} rows={example.rows} />
      <h4 className="learn-label">Dialects</h4>
      <DialectList support={support} />
      {lessons.length > 0 && (
        <p className="learn-links">
          <span>Learn it in</span>
          {lessons.map((lesson) => (
            <a key={lesson.name} href={lessonAddress(lesson)}>
              {lesson.title}
            </a>
          ))}
        </p>
      )}
    </>
  );
}

interface RunnableExampleProps extends Pick<Article, 'id' | 'columns'> {
  readonly setup: Setup;
  readonly rows: Rows;
}

function RunnableExample({ id, setup, columns, rows }: RunnableExampleProps): ReactNode {
  const workspace = workspaceOf(setup);
  const [table] = workspace.tables;
  const open = (): void => openEntry(referenceAddress(id), workspace);
  return (
    <>
      <h4 className="learn-label">
        Example{setup.dialect && `, on ${DIALECT_NAMINGS[setup.dialect].title}`}
      </h4>
      <Code sql={setup.query} />
      {table.text && (
        <details>
          <summary className="learn-note">
            The table <code>{table.name}</code>
          </summary>
          <pre className="learn-code">{table.text}</pre>
        </details>
      )}
      <RowsTable caption={rows.length > 0 ? 'Result' : 'Result: no rows'} columns={columns} rows={rows} />
      <button className="button" onClick={() => void resumeExcursion().then(open)}>
        <Play size={13} aria-hidden /> Run it in the playground
      </button>
    </>
  );
}
