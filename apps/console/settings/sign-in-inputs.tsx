import { Checkbox, Chip, Group, Input, NativeSelect, Switch, Textarea, TextInput } from '@mantine/core';
import { useSession } from '../api/session.js';
import { catalogue, useText } from '../language/language.js';
import { asOptions, VOCABULARY } from '../language/vocabulary.js';
import { pieces, type Settings, WIDE } from './fields.js';
import { TEXT as SETTINGS_TEXT } from './text.js';

type SignIn = NonNullable<Settings['sign_in']>;

/** A record, so that it does not compile with an algorithm more or fewer than the API has. */
const ALGORITHMS = Object.keys({
  RS256: true,
  RS384: true,
  RS512: true,
  PS256: true,
  PS384: true,
  PS512: true,
  ES256: true,
  ES384: true,
  ES512: true,
  EdDSA: true,
} satisfies Record<SignIn['algorithms'][number], true>);
const BLANK: SignIn = {
  issuer: '',
  audience: '',
  jwks_url: '',
  algorithms: ['RS256'],
  user_claim: 'sub',
  required_claims: [],
  name: 'sign-in',
  role: 'service',
  team: false,
};

const CREDENTIAL_TEXT = catalogue(
  ['What users send as their key', 'The JWT alone will do only if its audience ends in kinmem:<tenant id>.'],
  ['用户用作密钥的内容', '只有当受众以 kinmem:<租户 ID> 结尾时，才可以只发送 JWT。'],
);

const TEXT = catalogue(
  {
    issuer: ['Issuer', 'The tokens’ iss, exactly.'],
    audience: ['Audience', 'Must be the tokens’ aud, or one of them.'],
    jwks_url: ['Public keys (JWKS URL)', 'Where the provider publishes them.'],
    user_claim: ['User claim', 'The claim that holds the user id.'],
    name: ['Shown as', 'The source of what these users write.'],
    role: ['Role', 'Each user reaches only their own records.'],
    algorithms: ['Signing algorithms', 'Only those that the provider uses.'],
    required_claims: ['Required claims', 'One a line, as claim=value. A token must match them all.'],
    team: ['Reads and proposes team memory', 'Leave this off if customers can sign in.'],
  } satisfies Record<keyof SignIn, [label: string, hint: string]>,
  {
    issuer: ['签发方', '须与令牌的 iss 完全一致。'],
    audience: ['受众', '须是令牌的 aud 或其中之一。'],
    jwks_url: ['公钥地址（JWKS URL）', '身份提供方发布公钥的地址。'],
    user_claim: ['用户字段', '令牌中存放用户 ID 的字段。'],
    name: ['显示名称', '会显示为这些用户所写内容的来源。'],
    role: ['角色', '每位用户只能访问自己的数据。'],
    algorithms: ['签名算法', '只选择身份提供方实际使用的算法。'],
    required_claims: ['必须满足的字段', '每行一条，格式为 字段=值，须全部满足。'],
    team: ['可读取和提议团队记忆', '如果客户也能登录，请勿开启。'],
  },
);

/** A line with no value is sent with an empty one, which the API refuses. Dropping it would let more people in. */
function readClaim(line: string): SignIn['required_claims'][number] {
  const [claim = '', ...value] = line.split('=');
  return { claim: claim.trim(), value: value.join('=').trim() };
}

export function SignInInputs({ value, onChange }: { value: SignIn | null; onChange: (value: SignIn | null) => void }) {
  const text = useText(TEXT);
  const { roles } = useText(VOCABULARY);
  const [label, description] = useText(SETTINGS_TEXT).fields.sign_in;
  const [credential, credentialHint] = useText(CREDENTIAL_TEXT);
  const { tenant } = useSession().me;
  const named = (name: keyof SignIn) => ({ label: text[name][0], description: text[name][1] });
  const set = (changes: Partial<SignIn>) => onChange({ ...value!, ...changes });
  return (
    <>
      <Switch
        label={label}
        description={description}
        style={WIDE}
        checked={value !== null}
        onChange={({ target }) => onChange(target.checked ? BLANK : null)}
      />
      {value && (
        <>
          <Input.Wrapper label={credential} description={credentialHint} labelElement="div" style={WIDE}>
            <code className="code">{`${tenant!.id}.<JWT>`}</code>
          </Input.Wrapper>
          {(['issuer', 'audience', 'jwks_url', 'user_claim', 'name'] as const).map((name) => (
            <TextInput
              key={name}
              {...named(name)}
              required
              value={value[name]}
              onChange={({ target }) => set({ [name]: target.value })}
            />
          ))}
          <NativeSelect
            {...named('role')}
            data={asOptions({ service: roles.service, reader: roles.reader })}
            value={value.role}
            onChange={({ target }) => set({ role: target.value as SignIn['role'] })}
          />
          <Input.Wrapper {...named('algorithms')} labelElement="div" style={WIDE}>
            <Chip.Group multiple value={value.algorithms} onChange={(algorithms) => set({ algorithms })}>
              <Group gap={6} my={5}>
                {ALGORITHMS.map((algorithm) => (
                  <Chip key={algorithm} value={algorithm} size="xs">
                    {algorithm}
                  </Chip>
                ))}
              </Group>
            </Chip.Group>
          </Input.Wrapper>
          <Textarea
            {...named('required_claims')}
            autosize
            minRows={2}
            style={WIDE}
            defaultValue={value.required_claims.map((each) => `${each.claim}=${each.value}`).join('\n')}
            onChange={({ target }) => set({ required_claims: pieces(target.value, /\n/).map(readClaim) })}
          />
          <Checkbox
            {...named('team')}
            style={WIDE}
            checked={value.team}
            onChange={({ target }) => set({ team: target.checked })}
          />
        </>
      )}
    </>
  );
}
