import { z } from 'zod';
import { itemResultSchema } from '#acts';
import { amount, instant, type ViewOf } from '#kernel';
import { caseKindSchema } from '../case-kinds.js';
import { CASE_ACTIONS } from '../case.entity.js';
import { CASE_STATUSES } from './case.requests.js';

export const caseSchema = z.object({
  id: z.string(),
  kind: caseKindSchema,
  status: z.enum(CASE_STATUSES),
  account: z.string().nullable(),
  order: z.string().nullable(),
  paymentId: z.string().nullable(),
  amount: amount.nullable(),
  currency: z.string().nullable(),
  inSuspense: z.boolean().describe('Whether amount is in suspense; for a resolved case, whether it was until then.'),
  suspense: amount.nullable().describe('What the case holds in suspense now: nothing, once it is resolved.'),
  summary: z.string(),
  advice: z.string(),
  actions: z.array(z.enum(CASE_ACTIONS)),
  evidence: z.record(z.string(), z.unknown()),
  owner: z.string().nullable(),
  openedAt: instant,
  ageSeconds: z.int(),
  resolvedAt: instant.nullable(),
  resolution: z.enum([...CASE_ACTIONS, 'cause_removed']).nullable(),
  resolutionDetail: z
    .string()
    .nullable()
    .describe('The order attached to, the transfer that returned the money, or the account booked to.'),
  resolutionReason: z.string().nullable(),
  resolutionActId: z.string().nullable(),
  resolvedBy: z.string().nullable(),
});
export type CaseView = ViewOf<typeof caseSchema>;

export const caseDetailSchema = caseSchema.extend({
  notes: z.array(z.object({ id: z.string(), at: instant, author: z.string(), text: z.string() })),
});
export type CaseDetail = ViewOf<typeof caseDetailSchema>;

export const caseResultSchema = itemResultSchema.extend({ case: caseSchema.optional() });
export type CaseResult = ViewOf<typeof caseResultSchema>;
