import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { Installation, type Tx } from '#database';
import { addTo, clock, DAY_MS } from '#kernel';
import { ProviderAccounts } from '#providers';
import { queryTargetOf } from '../fetching/query-target.js';
import { isPayoutLine, isTransferLine } from '../lines/stored-line.js';
import { payoutsBookedBeforeStart } from '../payouts/payout-checks.js';
import { settlementDays } from './coverage.js';
import type { DecidedLine } from './line-cases.js';
import { LineHomes } from './line-homes.js';
import { MatchStore, type LineOutcome, type MatchedLine } from './match-store.js';
import { SubjectResolver } from './subject-resolver.js';
import { settle, type BookedMovement, type Capture, type LineDecision } from './rules.js';
import { BookedMovements } from './booked-movements.js';

export interface EvaluatedLine extends DecidedLine {
  readonly stored: MatchedLine;
}

interface Group {
  readonly subject?: string;
  readonly lines: MatchedLine[];
}

function showsReversal({ lines }: Group, movements: readonly BookedMovement[]): boolean {
  return (
    movements.some(({ type }) => type === 'payment_reversal') ||
    lines.some(({ line }) => line.type === 'payment_reversal')
  );
}

/** Gathers what is known about lines, and has the rules decide them. It writes nothing. */
@Injectable()
export class LineEvaluator {
  constructor(
    private readonly settings: Settings,
    private readonly installation: Installation,
    private readonly providers: ProviderAccounts,
    private readonly matches: MatchStore,
    private readonly resolver: SubjectResolver,
    private readonly booked: BookedMovements,
  ) {}

  /** These lines, and all others of the same payments and transfers. A person's recheck applies today's `lineTypes` to them. */
  async evaluate(tx: Tx, account: string, ids: readonly string[], isRecheck = false): Promise<EvaluatedLine[]> {
    const homes = this.homesOf(account);
    const { groups, withdrawn } = await this.group(tx, account, ids);
    const subjectsOf = (transfers: boolean): string[] =>
      groups.flatMap(({ subject, lines }) =>
        subject !== undefined && isTransferLine(lines[0]!.line) === transfers ? [subject] : [],
      );
    const movements = await this.booked.movements(tx, account, subjectsOf(false), subjectsOf(true));
    const isBooked = ({ subject }: Group): boolean => subject !== undefined && movements.has(subject);
    const early = await this.beforeBooks(tx, account, groups, movements);

    const unbooked = groups.filter(
      (group) => group.subject !== undefined && !movements.get(group.subject)?.some(({ type }) => type === 'payment'),
    );
    const candidates = unbooked.filter(({ lines }) =>
      lines.some((stored) => stored.line.type === 'payment' && !early.has(stored)),
    );
    const opening = await this.booked.capturesBeforeBooks(
      tx,
      account,
      candidates.map(({ subject }) => subject!),
    );
    for (const capture of opening) addTo(movements, capture.id, capture);

    const reversalTimes = await this.booked.reversalTimes(
      tx,
      account,
      groups
        .filter((group) => isBooked(group) && showsReversal(group, movements.get(group.subject!)!))
        .map(({ subject }) => subject!),
    );

    const decide = (group: Group, captures?: readonly Capture[]): EvaluatedLine[] => {
      const lines = early.size > 0 ? group.lines.filter((stored) => !early.has(stored)) : group.lines;
      const decisions = settle(
        lines.map((stored) => ({
          line: stored.line,
          acceptedMinor: stored.match?.acceptedMinor,
          acceptedTo: stored.match?.acceptedTo,
          home: homes.of(stored, isRecheck),
        })),
        {
          provider: `provider:${account}`,
          movements: isBooked(group) ? movements.get(group.subject!)! : [],
          captures,
          reversedAt: reversalTimes.get(group.subject!),
        },
      );
      return group.lines.map((stored) =>
        this.conclude(account, stored, group.subject, decisions[lines.indexOf(stored)]),
      );
    };
    const evaluated = groups.map((group) => decide(group));
    const differing = groups.flatMap((_, index) =>
      evaluated[index]!.some(({ outcome }) => outcome === 'amount_differs') ? [index] : [],
    );
    const captures = await this.booked.captures(
      tx,
      account,
      differing.map((index) => groups[index]!.subject!),
    );
    for (const index of differing) evaluated[index] = decide(groups[index]!, captures.get(groups[index]!.subject!));
    return [...evaluated.flat(), ...withdrawn.map((stored): EvaluatedLine => ({ stored, outcome: 'withdrawn' }))];
  }

  homesOf(account: string): LineHomes {
    return new LineHomes(this.settings.account(account), this.providers.adapter(account)?.settlement);
  }

  private async group(
    tx: Tx,
    account: string,
    ids: readonly string[],
  ): Promise<{ groups: Group[]; withdrawn: MatchedLine[] }> {
    const asked = await this.matches.byIds(tx, ids);
    const withdrawn = asked.filter((stored) => stored.withdrawn);
    const groups: Group[] = [];
    const bySubject = new Map<string, MatchedLine[]>();
    for (const { stored, subject } of await this.resolved(tx, account, asked)) {
      if (subject === undefined) groups.push({ lines: [stored] });
      else addTo(bySubject, subject, stored);
    }

    const subjects = new Set([...bySubject.keys(), ...asked.flatMap(({ match }) => match?.subject ?? [])]);
    const askedIds = new Set(ids);
    const others = (await this.matches.bySubjects(tx, account, [...subjects])).filter(({ id }) => !askedIds.has(id));
    // Grouped by their stored subject. A line whose subject has changed is queued, and moves when it is matched again.
    for (const { stored } of await this.resolved(tx, account, others)) addTo(bySubject, stored.match!.subject!, stored);
    for (const [subject, lines] of bySubject)
      groups.push({ subject, lines: lines.sort((a, b) => Number(a.id) - Number(b.id)) });
    return { groups, withdrawn };
  }

  private async resolved(
    tx: Tx,
    account: string,
    lines: readonly MatchedLine[],
  ): Promise<{ stored: MatchedLine; subject?: string }[]> {
    const live = lines.filter((stored) => !stored.withdrawn);
    const resolutions = await this.resolver.resolve(
      tx,
      account,
      live.map(({ line }) => line),
    );
    return resolutions.map(({ subject, line }, index) => {
      const stored = live[index]!;
      return { subject, stored: line === stored.line ? stored : { ...stored, line } };
    });
  }

  /** Lines dated before `booksFrom`, except those whose payment, order or payout is in the books. */
  private async beforeBooks(
    tx: Tx,
    account: string,
    groups: readonly Group[],
    movements: ReadonlyMap<string, readonly BookedMovement[]>,
  ): Promise<Set<MatchedLine>> {
    const booksFrom = this.installation.booksFrom(account);
    const old = groups.flatMap(({ subject, lines }) => {
      const booked = (subject !== undefined && movements.get(subject)) || [];
      if (booked.some(({ type }) => type === 'payment')) return [];
      return lines.filter(({ line }) => line.occurredAt < booksFrom && !booked.some(({ type }) => type === line.type));
    });
    const orders = await this.booked.registeredOrders(
      tx,
      old.flatMap(({ line }) => line.orderReference ?? []),
    );
    const payouts = await payoutsBookedBeforeStart(
      tx,
      account,
      booksFrom,
      old.flatMap(({ line }) => line.payoutId ?? []),
    );
    return new Set(old.filter(({ line }) => !orders.has(line.orderReference!) && !payouts.has(line.payoutId!)));
  }

  private conclude(
    account: string,
    stored: MatchedLine,
    subject: string | undefined,
    decision?: LineDecision,
  ): EvaluatedLine {
    if (!decision) return { stored, subject, outcome: 'before_books' };
    const lacksPayoutId = isPayoutLine(stored.line) && stored.line.movementId === undefined;
    if (decision.outcome !== 'unknown_movement' && !lacksPayoutId)
      return { stored, subject, outcome: decision.outcome, decision };
    return {
      stored,
      subject,
      outcome: this.outcomeOfUnknown(account, stored, subject),
      decision: lacksPayoutId ? undefined : decision,
    };
  }

  private outcomeOfUnknown(account: string, stored: MatchedLine, subject: string | undefined): LineOutcome {
    const [config, adapter] = [this.settings.account(account), this.providers.adapter(account)];
    const answer = stored.match?.answer;
    if (config?.reconcile && adapter && answer !== 'final' && queryTargetOf(stored, subject, adapter)) {
      const isOverdue = clock.nowMs() - stored.line.occurredAt.getTime() > settlementDays(config) * DAY_MS;
      if (answer === undefined || !isOverdue) return 'waiting';
    }
    // Where no fuller report could name it, it needs a case of its own, for a person to place it.
    const isNamed =
      (subject ?? stored.line.orderReference) !== undefined || (adapter && !adapter.settlement.columnsToAdd);
    return isNamed && !isPayoutLine(stored.line) ? 'unknown_movement' : 'unidentified';
  }
}
