import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { hasLostRole } from '#access';
import { Approvals, MAX_BATCH } from '#acts';
import { Settings } from '#config';
import { Database, Job } from '#database';
import { ImportList } from '#imports';
import { HeldTransfers, type FileTransfers, type HeldFile } from '../transfers/held-transfers.js';
import { PROPOSAL_JOB } from '../transfers/transfer-matcher.js';
import { BankActs } from './bank-acts.js';

/** Anyone can type a statement, so with `secondApprover` each file's transfers are proposed in its importer's name. */
@Injectable()
export class TransferProposals extends Job {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly held: HeldTransfers,
    private readonly imports: ImportList,
    private readonly approvals: Approvals,
    private readonly acts: BankActs,
  ) {
    super(PROPOSAL_JOB, 1000);
  }

  protected async step(): Promise<boolean> {
    if (this.settings.current.bankAccounts.length === 0) return false;
    for (const file of await this.held.files()) await this.keepProposed(file);
    return false;
  }

  /** A file has one proposal at a time. It is replaced when the file's transfers change, as when an order comes later. */
  private async keepProposed({ importId, pending }: HeldFile): Promise<void> {
    const transfers = await this.held.of(importId, MAX_BATCH);
    if (pending && isDeepStrictEqual(pending.params, transfers)) return this.held.noteProposal(transfers, pending.id);
    if (pending) {
      const outdated = await this.approvals.get(pending.id);
      const why = "The file's transfers have changed. Any that still wait are in a new proposal.";
      await this.database.transaction((tx) => this.approvals.endAsStale(tx, outdated, why));
    }
    if (transfers.lines.length > 0) await this.propose(transfers);
  }

  private async propose(transfers: FileTransfers): Promise<void> {
    const { id, importedBy, fileName } = await this.imports.get(transfers.import);
    const importer = { person: importedBy, credential: `import:${id}`, role: 'finance' } as const;
    // Such a proposal would go stale at once. As suggestions, the lines can be confirmed by two other people.
    if (await this.database.read((connection) => hasLostRole(connection, this.settings.current.signIn.oidc, importer)))
      return this.held.noteProposal(transfers, null);
    const submitted = await this.acts.bookTransfers(transfers, importer, {
      reason: `Imported ${fileName ?? 'a statement'}`,
    });
    await this.held.noteProposal(transfers, 'approvalId' in submitted ? submitted.approvalId : null);
  }
}
