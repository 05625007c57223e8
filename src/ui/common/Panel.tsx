import { Component, type ComponentProps, type ReactNode } from 'react';
import './panel.css';

interface PanelProps extends ComponentProps<'section'> {
  readonly label: string;
  readonly header: ReactNode;
}

export function Panel({ label, header, children, className = '', ...rest }: PanelProps): ReactNode {
  return (
    <section aria-label={label} className={`panel ${className}`} {...rest}>
      <div className="panel-header">{header}</div>
      <Boundary>{children}</Boundary>
    </section>
  );
}

/** A fault in one pane must not take the user's text down with it. */
class Boundary extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: String(error) };
  }

  override render(): ReactNode {
    if (this.state.fault === undefined) return this.props.children;
    return (
      <div className="placeholder" role="alert">
        <p>This pane failed: {this.state.fault}</p>
        <button className="button" onClick={() => this.setState({ fault: undefined })}>
          Try again
        </button>
      </div>
    );
  }
}
