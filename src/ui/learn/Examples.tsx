import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { Example } from '../../content/examples/example.ts';
import { EXAMPLES, exampleNamed } from '../../content/examples/gallery.ts';
import { searchIn } from '../../content/search.ts';
import { DIALECT_NAMES, DIALECT_NAMINGS } from '../../engine/dialects/names.ts';
import { useAnswer } from '../state/engine.ts';
import { addressOf } from './page.ts';
import {
  DialectList,
  Paragraph,
  SearchField,
  StartOver,
  Unknown,
  VERDICTS,
  type Supports,
} from './parts.tsx';
import { Thumbnail } from './Thumbnail.tsx';
import { useEntry } from './use-entry.ts';

/** Outlasts the list, so that it is still there on the way back from an example. */
const useSearch = create(() => '');

export function ExampleList(): ReactNode {
  const search = useSearch();
  const found = searchIn(
    EXAMPLES,
    search,
    ({ title, name }) => [title, name],
    ({ summary, method, keywords, setup }) =>
      `${summary} ${method} ${keywords} ${setup.dialect ?? ''} ${setup.query}`,
  );
  return (
    <>
      <SearchField
        label="Search the examples"
        search={search}
        onChange={useSearch.setState}
        found={found.length}
      />
      <ul className="learn-list learn-gallery">
        {found.map((example) => (
          <li key={example.name}>
            <Card {...example} />
          </li>
        ))}
      </ul>
    </>
  );
}

function Card({ name, title, summary }: Example): ReactNode {
  const { answer } = useAnswer('examplePreview', { name });
  return (
    <a className="learn-card" href={addressOf({ section: 'examples', name })}>
      <strong>{title}</strong>
      <span className="learn-note">{summary}</span>
      <Thumbnail rows={answer?.thumbnail ?? []} />
      <span className="learn-badges">{answer && <Badges support={answer.support} />}</span>
    </a>
  );
}

/** The dialects that accept the example. */
function Badges({ support }: { readonly support: Supports }): ReactNode {
  return DIALECT_NAMES.filter((dialect) => support[dialect].verdict !== 'refuses').map((dialect) => {
    const { verdict } = support[dialect];
    const { Icon } = VERDICTS[verdict];
    return (
      <span key={dialect}>
        <Icon size={12} aria-hidden /> {DIALECT_NAMINGS[dialect].title}
        {verdict === 'differs' && ': other rows'}
      </span>
    );
  });
}

export function ExamplePage({ name }: { readonly name: string }): ReactNode {
  const example = exampleNamed(name);
  if (example) return <OpenExample {...example} />;
  return (
    <>
      <Unknown section="examples" name={name} noun="example" names={EXAMPLES.map((each) => each.name)} />
      <ExampleList />
    </>
  );
}

function OpenExample({ name, title, summary, method, finding, setup }: Example): ReactNode {
  const address = addressOf({ section: 'examples', name });
  useEntry(address, setup, false);
  const { answer } = useAnswer('examplePreview', { name });
  return (
    <>
      <h3 className="learn-title">{title}</h3>
      <Paragraph text={summary} />
      <h4 className="learn-label">How it works</h4>
      <Paragraph text={method} />
      <h4 className="learn-label">What it finds</h4>
      <Paragraph text={finding} />
      <h4 className="learn-label">Where it runs, as written</h4>
      {answer && <DialectList support={answer.support} />}
      <p className="learn-note">To try it on your own rows, paste them into the data pane.</p>
      <div className="learn-footer">
        <StartOver address={address} setup={setup} />
      </div>
    </>
  );
}
