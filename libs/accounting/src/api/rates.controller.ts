import { IncomingMessage } from 'node:http';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ApiBody, ApiConsumes, PickType } from '@nestjs/swagger';
import { z } from 'zod';
import type { Actor } from '#access';
import {
  Allow,
  CurrentActor,
  DayField,
  OptionalReason,
  PageQuery,
  pageSchema,
  ProseField,
  ReferenceField,
  Returns,
  ShapeField,
  STAFF,
  Upload,
  validated,
} from '#http';
import { withSpooled } from '#imports';
import { bodyOf, UploadQuery } from '#imports/api';
import { decimalsOf, type Page } from '#kernel';
import { MAX_RATES, RATE_TEXT, readRates } from '../rates/rate-files.js';
import { rateSchema, type Rate } from '../rates/rate-table.js';
import { Rates, storedRatesSchema, type StoredRates } from '../rates/rates.js';

const currency = z.string().refine((code) => decimalsOf(code) !== undefined);
const givenRate = z
  .strictObject({ date: z.iso.date().regex(/^[12]/), from: currency, to: currency, rate: z.string().regex(RATE_TEXT) })
  .refine(({ from, to }) => from !== to);

class RatesRequest extends OptionalReason {
  @ShapeField(
    z.array(givenRate).min(1).max(MAX_RATES),
    'a list such as [{ "date": "2027-01-29", "from": "USD", "to": "EUR", "rate": "0.92" }], each rate a string above zero',
  )
  rates!: Rate[];
}

class RatesFileQuery extends PickType(UploadQuery, ['decimalMark', 'dateOrder', 'encoding', 'sheet']) {
  @ProseField({ optional: true, description: 'For the audit log.' })
  reason?: string;
}

class RateQuery extends PageQuery {
  @DayField({ optional: true })
  from?: string;

  @DayField({ optional: true })
  to?: string;

  @ReferenceField({ optional: true, description: 'Either currency of the pair.' })
  currency?: string;
}

@Controller('v1/ledger/rates')
export class RatesController {
  constructor(private readonly rates: Rates) {}

  @Get()
  @Allow(STAFF, 'List exchange rates, newest first')
  @Returns(pageSchema(rateSchema))
  list(@Query() query: RateQuery): Promise<Page<Rate>> {
    return this.rates.list(query);
  }

  @Post()
  @Allow(['finance'], "Store exchange rates, from JSON or from a file such as the ECB's CSV")
  @Upload({ orJson: true })
  @ApiConsumes('application/json')
  @ApiBody({ type: RatesRequest })
  @Returns(storedRatesSchema)
  async store(
    @Body() body: unknown,
    @Query() { reason, ...format }: RatesFileQuery,
    @CurrentActor() actor: Actor,
  ): Promise<StoredRates> {
    if (body instanceof IncomingMessage) {
      const rates = await withSpooled({ bytes: bodyOf(body) }, ({ path }) => readRates({ path, format }));
      return this.rates.store(rates, 'file', actor, reason);
    }
    const request = validated(RatesRequest, body);
    return this.rates.store(request.rates, 'entered', actor, request.reason ?? reason);
  }
}
