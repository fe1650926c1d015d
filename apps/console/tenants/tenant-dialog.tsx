import { NumberInput, TextInput } from '@mantine/core';
import type { Schemas } from 'kinmem/client';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { useDraft } from '../parts/draft.js';
import { ChangeDialog } from '../parts/overlays.js';
import { TEXT } from './text.js';

type Limit = number | '';

interface Props {
  /** The one to edit, or none for a new one. */
  tenant?: Schemas['Tenant'];
  onCreated?: (adminKey: string) => void;
  onClose: () => void;
}

export function TenantDialog({ tenant, onCreated, onClose }: Props) {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const { values, bound, typed } = useDraft({
    name: tenant?.name ?? '',
    requests: (tenant?.limits.requests_per_minute ?? '') as Limit,
    tokens: (tenant?.limits.model_tokens_per_day ?? '') as Limit,
  });
  const limit = (value: Limit) => (value === '' ? null : Number(value));
  const fields = {
    name: values.name,
    limits: { requests_per_minute: limit(values.requests), model_tokens_per_day: limit(values.tokens) },
  };
  const look = {
    placeholder: text.unlimited,
    allowDecimal: false,
    allowNegative: false,
    hideControls: true,
    thousandSeparator: ',',
  };
  return (
    <ChangeDialog
      title={tenant ? text.edit : text.create}
      action={tenant ? words.save : text.submit}
      onClose={onClose}
      change={(kinmem) =>
        tenant
          ? kinmem.call('PATCH /v1/admin/tenants/{id}', { id: tenant.id, ...fields }).then(() => text.saved)
          : kinmem.call('POST /v1/admin/tenants', fields).then(({ admin_key }) => onCreated?.(admin_key))
      }
    >
      <TextInput label={words.name} required data-autofocus {...typed('name')} />
      <NumberInput label={text.requests} {...look} {...bound('requests')} />
      <NumberInput label={text.tokens} {...look} {...bound('tokens')} />
    </ChangeDialog>
  );
}
