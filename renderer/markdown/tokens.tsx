import type { MarkedToken, Token, Tokens } from 'marked';
import { createElement, Fragment, type ReactNode } from 'react';
import { CodeBlock } from './code-block.tsx';
import { Link } from './link.tsx';

export function renderTokens(tokens: readonly Token[]): ReactNode {
  return tokens.map((token, index) => <Fragment key={index}>{renderToken(token as MarkedToken)}</Fragment>);
}

function renderToken(token: MarkedToken): ReactNode {
  switch (token.type) {
    case 'space':
    case 'def':
      return null;
    case 'paragraph':
      return <p>{renderTokens(token.tokens)}</p>;
    case 'heading':
      // Whatever levels a model picks, the page's own outline stays in order.
      return createElement(`h${token.depth}`, { 'aria-level': 2 }, renderTokens(token.tokens));
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return createElement(token.type, null, renderTokens(token.tokens));
    case 'list': {
      if (!token.ordered) return <ul>{renderTokens(token.items)}</ul>;
      const start = Number(token.start);
      const digits = String(start + token.items.length - 1).length;
      return (
        <ol start={start} style={{ paddingLeft: `${digits + 1.5}ch` }}>
          {renderTokens(token.items)}
        </ol>
      );
    }
    case 'list_item':
      return <li className={token.task ? 'task' : undefined}>{renderTokens(token.tokens)}</li>;
    case 'checkbox':
      return <span className="checkbox">{token.checked ? '☑' : '☐'}</span>;
    case 'code': {
      const complete = token.codeBlockStyle === 'indented' || /\n *(?:```|~~~)[`~\s]*$/.test(token.raw);
      return <CodeBlock info={token.lang ?? ''} parts={[complete ? token.text.replace(/\n?$/, '\n') : token.text]} />;
    }
    case 'table':
      return (
        <div className="table-frame" tabIndex={0}>
          <table>
            <thead>{renderRows([token.header])}</thead>
            <tbody>{renderRows(token.rows)}</tbody>
          </table>
        </div>
      );
    case 'hr':
    case 'br':
      return createElement(token.type);
    case 'codespan':
      return <code>{token.text}</code>;
    case 'link':
      return <Link href={decodeEntities(token.href)}>{renderTokens(token.tokens)}</Link>;
    case 'image':
      // Loading it would tell its server that the reply was read, and whatever else the address carries.
      return <Link href={decodeEntities(token.href)}>{token.text || token.href}</Link>;
    case 'html':
      if (/^<br\s*\/?>$/i.test(token.text.trim())) return <br />;
      return token.block ? <p className="whitespace-pre-wrap">{token.text.trimEnd()}</p> : token.text;
    case 'escape':
      return token.text;
    case 'text':
      return token.tokens ? renderTokens(token.tokens) : decodeEntities(token.text);
  }
}

export function renderRows(rows: readonly Tokens.TableCell[][]): ReactNode {
  return rows.map((cells, row) => (
    <tr key={row}>
      {cells.map(({ header, align, tokens }, key) =>
        createElement(
          header && tokens.length > 0 ? 'th' : 'td',
          { key, style: align && { textAlign: align } },
          renderTokens(tokens),
        ),
      )}
    </tr>
  ));
}

/** The browser knows every entity's name. It is given one name at a time, never markup. */
function decodeEntities(text: string): string {
  return text.replace(
    /&#?\w{1,32};/g,
    (entity) => new DOMParser().parseFromString(entity, 'text/html').body.textContent,
  );
}
