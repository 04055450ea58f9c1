import { setTimeout as sleep } from 'node:timers/promises';
import type { Mishaps } from '../courier.js';
import { becomesTrue } from '../becomes-true.js';
import { Random } from '../random.js';
import { Comparison } from './compare.js';
import { FaultPlan } from './faults/plan.js';
import { InboxAudit } from './inbox-audit.js';
import { modelOf } from './model.js';
import { Staff } from './staff.js';
import { Traffic } from './traffic.js';
import { Treasury } from './treasury.js';
import type { World } from './world.js';

export interface Plan {
  readonly seed: string;
  readonly orders: number;
  readonly faults: number;
  /** The kinds of fault to draw from, if not all. */
  readonly only?: readonly string[];
  /** How long nothing may change before what is still wrong counts as wrong for good. */
  readonly patienceSeconds: number;
}

const MISHAPS: Mishaps = { duplicate: 0.05, delay: 0.1, longestDelayMs: 3000, loseAcknowledgement: 0.02 };
const DROP = 0.02;
const MAX_ORDERS_PER_STEP = 250;
const STEPS_PER_FAULT = 4;
const MAX_ORDERS_PER_PAYOUT = 5000;
const MAX_UNDELIVERED_WEBHOOKS = 5000;
/** An act may have to wait behind a backlog that is still moving. */
const ACT_PATIENCES = 3;
const VERIFY_LINES_SHOWN = 12;
const PROGRESS_EVERY_MS = 15_000;

/** One run: traffic under faults with a period close halfway, then calm, then the comparison with the truth. */
export class Simulation {
  readonly faults: FaultPlan;
  readonly traffic: Traffic;
  readonly staff: Staff;
  readonly treasury: Treasury;
  private readonly audit: InboxAudit;
  /** Set while the run waits for paidonce to catch up. */
  private awaited?: readonly string[];

  constructor(
    private readonly world: World,
    private readonly plan: Plan,
    private readonly say: (line: string) => void,
  ) {
    const random = new Random(plan.seed);
    this.traffic = new Traffic(world, random.fork('traffic'));
    this.faults = new FaultPlan({ world, traffic: this.traffic }, random.fork('faults'), plan.faults, plan.only);
    this.staff = new Staff(world, ACT_PATIENCES * plan.patienceSeconds * 1000);
    this.treasury = new Treasury(world, this.staff);
    this.audit = new InboxAudit(world.postgres, world.accounts, world.release?.lastReceiptId ?? 0);
    this.traffic.onEnded = (order) => this.staff.watch(order);
  }

  /** Returns every way in which paidonce differs from the truth. */
  async run(): Promise<string[]> {
    const { world, plan } = this;
    // Where a provider has no lists, nothing could ever find a lost refund, so its webhooks are late but not lost.
    for (const account of world.accounts)
      account.courier.mishaps = { ...MISHAPS, drop: account.can('sweep') ? DROP : 0 };
    world.shop.loseAcknowledgements = 0.002;
    await this.audit.begin();
    await world.start();
    const progress = setInterval(() => this.say(this.progress()), PROGRESS_EVERY_MS);
    try {
      await world.release?.goOn(world.admin(), world.calendar.dayOf(new Date()));
      await this.playUpTo(Math.floor(plan.orders / 2));
      const beforeClose = await this.closePeriod();
      await this.playUpTo(plan.orders);
      await this.faults.calm();
      world.shop.loseAcknowledgements = 0;
      this.say('Faults stopped. Waiting for the queues and the reconciler.');
      const ofTruth = await this.converge();
      const [ofInbox, ofVerify] = [await this.audit.differences(), await this.verify()];
      const differences = [
        ...this.faults.differences,
        ...this.treasury.failures,
        ...ofInbox,
        ...ofVerify,
        ...ofTruth,
        ...beforeClose,
      ];
      const exits = world.instances.reduce((total, { unpromptedExits }) => total + unpromptedExits, 0);
      if (exits > 0) differences.push(`paidonce exited by itself ${exits} times`);
      if (world.shop.refused > 0) differences.push(`${world.shop.refused} events had a bad signature`);
      return differences;
    } finally {
      clearInterval(progress);
      await Promise.all([this.staff.stop(), this.faults.calm()]);
    }
  }

  /** Ends with every story told, and all its money paid out and reported. */
  private async playUpTo(started: number): Promise<void> {
    const { traffic, treasury, faults, plan } = this;
    const perStep = Math.min(Math.ceil(plan.orders / (STEPS_PER_FAULT * (plan.faults + 1))), MAX_ORDERS_PER_STEP);
    const perPayout = Math.min(Math.ceil(plan.orders / 4), MAX_ORDERS_PER_PAYOUT);
    for (let payoutAt = traffic.started + perPayout; ;) {
      // A fault begins just before a step, so that it falls on work in flight.
      while (faults.isDue(plan.orders === 0 ? 1 : traffic.started / plan.orders)) {
        await faults.calm();
        faults.strike();
      }
      if (traffic.started >= started) break;
      if (traffic.started >= payoutAt) {
        treasury.payOut();
        payoutAt += perPayout;
      }
      await traffic.step(Math.min(perStep, started - traffic.started));
      await becomesTrue(() => this.undelivered() < MAX_UNDELIVERED_WEBHOOKS, plan.patienceSeconds * 1000);
    }
    await traffic.finishStories();
    treasury.payOut();
    await Promise.all([treasury.imported(), this.staff.sweepThePast()]);
  }

  /** A closed day cannot be corrected, so the accountant waits until the period's days are right. Later ones go on. */
  private async closePeriod(): Promise<string[]> {
    const { days, periodEnd } = this.world.calendar;
    const comparison = this.comparison();
    const wrong = await this.patiently(() => comparison.ofBalances(days.filter((day) => day <= periodEnd)));
    await this.staff.closePeriod();
    this.say(`Closed the books through ${periodEnd}.`);
    return wrong.map((difference) => `before the close, ${difference}`);
  }

  /** Reads every order only when the totals agree, or have stopped changing. */
  private async converge(): Promise<string[]> {
    const { calendar } = this.world;
    const comparison = this.comparison();
    const ofTotals = async (): Promise<string[]> => [
      ...(this.undelivered() > 0 ? [`${this.undelivered()} webhooks are not acknowledged`] : []),
      ...(this.staff.casesLeft > 0 ? [`${this.staff.casesLeft} cases could not be decided`] : []),
      ...(await comparison.ofQueues()),
      ...(await this.audit.hintsLeft()),
      ...(await comparison.ofBalances([...calendar.days, calendar.dayOf(new Date())])),
    ];
    // Data that breaks the guarantees can break the lists too, and that must not hide the other findings.
    const ofEverything = (): Promise<string[]> => comparison.ofEverything().catch((error: Error) => [error.message]);
    const totals = await this.patiently(ofTotals);
    return totals.length > 0 ? [...(await ofEverything()), ...totals] : this.patiently(ofEverything);
  }

  /** Looks until there is no difference, or the differences have stopped changing. */
  private async patiently(look: () => Promise<string[]>): Promise<string[]> {
    for (let last = '', changedAt = Date.now(); ; await sleep(1000)) {
      const differences = (this.awaited = await look());
      if (differences.join() !== last) [last, changedAt] = [differences.join(), Date.now()];
      if (differences.length > 0 && Date.now() - changedAt <= this.plan.patienceSeconds * 1000) continue;
      this.awaited = undefined;
      return differences;
    }
  }

  private comparison(): Comparison {
    return new Comparison(this.world, modelOf(this.world, this.traffic.orders, this.treasury));
  }

  private verify(): Promise<string[]> {
    return this.world.run('verify').then(
      (report) => {
        this.say(`paidonce verify: ${report.trim().split('\n').at(-1)}`);
        return [];
      },
      ({ stdout, stderr }: Record<'stdout' | 'stderr', string>) => [
        `paidonce verify failed:\n${(stdout + stderr).split('\n').slice(0, VERIFY_LINES_SHOWN).join('\n')}`,
      ],
    );
  }

  private undelivered(): number {
    return this.world.accounts.reduce((total, { courier }) => total + courier.pending, 0);
  }

  private progress(): string {
    if (this.awaited) return `Waiting: ${this.awaited.slice(0, 2).join('; ')}`;
    return `${this.traffic.started} orders, ${this.undelivered()} webhooks on their way, ${this.world.shop.events.length} events at the shop`;
  }
}
