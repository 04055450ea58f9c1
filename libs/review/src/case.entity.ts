import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { EncodedSubject, SubjectOf, SubjectType } from '#kernel';

export const CASE_ACTIONS = ['accept', 'attach', 'returned', 'write_off', 'book', 'recheck', 'dismiss'] as const;
export type CaseAction = (typeof CASE_ACTIONS)[number];

/** Each library adds the kinds that it defines; see `defineCaseKinds`. */
export interface CaseKinds {}
export type CaseKind = keyof CaseKinds;

export type CaseAbout<Type extends SubjectType> = StoredCase & { readonly subject: SubjectOf<Type> };

@Entity('cases')
export class StoredCase {
  @PrimaryGeneratedColumn('identity', { type: 'bigint', generatedIdentity: 'ALWAYS' }) id!: string;
  @Column('text', { name: 'scope' }) encodedSubject!: EncodedSubject;
  @Column('text') kind!: CaseKind;
  @Column('text') cause!: string;
  @Column('text') status!: 'open' | 'resolved';
  @Column('text', { nullable: true }) account!: string | null;
  @Column('text', { name: 'order_reference', nullable: true }) orderReference!: string | null;
  @Column('text', { name: 'payment_id', nullable: true }) paymentId!: string | null;
  @Column('bigint', { name: 'amount', nullable: true }) amountMinor!: string | null;
  @Column('text', { nullable: true }) currency!: string | null;
  @Column('boolean', { name: 'in_suspense' }) inSuspense!: boolean;
  @Column('text') summary!: string;
  @Column('jsonb') evidence!: Record<string, unknown>;
  @Column('text', { nullable: true }) owner!: string | null;
  @Column('timestamptz', { name: 'opened_at' }) openedAt!: Date;
  @Column('timestamptz', { name: 'resolved_at', nullable: true }) resolvedAt!: Date | null;
  @Column('text', { nullable: true }) resolution!: CaseAction | 'cause_removed' | null;
  /** The order that it was attached to, the transfer that returned the money, or the account that it was booked to. */
  @Column('text', { name: 'resolution_detail', nullable: true }) resolutionDetail!: string | null;
  @Column('text', { name: 'resolution_reason', nullable: true }) resolutionReason!: string | null;
  @Column('text', { name: 'resolved_by', nullable: true }) resolvedBy!: string | null;
  @Column('bigint', { name: 'act_id', nullable: true }) resolutionActId!: string | null;
}

@Entity('case_notes')
export class CaseNote {
  @PrimaryGeneratedColumn('identity', { type: 'bigint', generatedIdentity: 'ALWAYS' }) id!: string;
  @Column('bigint', { name: 'case_id', select: false }) caseId!: string;
  @Column('timestamptz') at!: Date;
  @Column('text') author!: string;
  @Column('text') text!: string;
}
