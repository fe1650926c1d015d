import {
  type Icon,
  IconArrowBackUp,
  IconBell,
  IconBuilding,
  IconChartBar,
  IconChecklist,
  IconDatabaseExport,
  IconEraser,
  IconFlask,
  IconHistory,
  IconKey,
  IconMessages,
  IconNotes,
  IconPlugConnected,
  IconScale,
  IconSettings,
  IconStack2,
  IconUserCircle,
  IconWebhook,
} from '@tabler/icons-react';
import { type ComponentType, lazy } from 'react';
import type { Identity } from '../api/session.js';
import { AuditPage, OperatorActsPage } from '../audit/audit-page.js';
import { ConnectPage } from '../connect/connect-page.js';
import { DataPage } from '../data/data-page.js';
import { ForgottenPage } from '../forgotten/forgotten-page.js';
import { JobsPage } from '../jobs/jobs-page.js';
import { RejudgePage } from '../jobs/rejudge-page.js';
import { RollbackPage } from '../jobs/rollback-page.js';
import { KeysPage } from '../keys/keys-page.js';
import { MemoriesPage } from '../memories/memories-page.js';
import { PlaygroundPage } from '../playground/playground-page.js';
import { ProfilePage } from '../profile/profile-page.js';
import { RemindersPage } from '../reminders/reminders-page.js';
import { ReviewsPage } from '../reviews/reviews-page.js';
import { SessionsPage } from '../sessions/sessions-page.js';
import { SettingsPage } from '../settings/settings-page.js';
import { TenantsPage } from '../tenants/tenants-page.js';
import { WebhooksPage } from '../webhooks/webhooks-page.js';
import type { TEXT } from './text.js';

// The charts are a large download that only this page needs.
const OverviewPage = lazy(async () => ({ default: (await import('../overview/overview-page.js')).OverviewPage }));

interface PageEntry {
  name: keyof typeof TEXT.en.pages;
  group: keyof typeof TEXT.en.groups;
  icon: Icon;
  Content: ComponentType<{ title: string }>;
  roles: Identity['role'][];
  /** It shows the records of the chosen user. */
  byUser?: boolean;
}

type Kind = Pick<PageEntry, 'group' | 'roles' | 'byUser'>;
const PERSONAL: Kind = { group: 'memory', roles: ['reader', 'service', 'admin'], byUser: true };
const SHARED: Kind = { group: 'memory', roles: ['admin'] };
const ADMINISTRATIVE: Kind = { group: 'tenant', roles: ['admin'] };
const OPERATIONAL: Kind = { group: 'service', roles: ['operator'] };

/** A role's first page is its home. */
export const PAGES: PageEntry[] = [
  { ...SHARED, name: 'overview', icon: IconChartBar, Content: OverviewPage },
  { ...PERSONAL, name: 'profile', icon: IconUserCircle, Content: ProfilePage },
  { ...PERSONAL, name: 'memories', icon: IconNotes, Content: MemoriesPage },
  { ...SHARED, name: 'reviews', icon: IconChecklist, Content: ReviewsPage },
  { ...PERSONAL, name: 'sessions', icon: IconMessages, Content: SessionsPage },
  { ...PERSONAL, name: 'reminders', icon: IconBell, Content: RemindersPage },
  { ...PERSONAL, name: 'forgotten', icon: IconEraser, Content: ForgottenPage, roles: ['service', 'admin'] },
  { ...PERSONAL, name: 'playground', icon: IconFlask, Content: PlaygroundPage },
  { ...PERSONAL, name: 'data', icon: IconDatabaseExport, Content: DataPage },
  { ...ADMINISTRATIVE, name: 'connect', icon: IconPlugConnected, Content: ConnectPage },
  { ...ADMINISTRATIVE, name: 'keys', icon: IconKey, Content: KeysPage },
  { ...ADMINISTRATIVE, name: 'webhooks', icon: IconWebhook, Content: WebhooksPage },
  { ...ADMINISTRATIVE, name: 'jobs', icon: IconStack2, Content: JobsPage },
  { ...ADMINISTRATIVE, name: 'rollback', icon: IconArrowBackUp, Content: RollbackPage, byUser: true },
  { ...ADMINISTRATIVE, name: 'rejudge', icon: IconScale, Content: RejudgePage, byUser: true },
  { ...ADMINISTRATIVE, name: 'settings', icon: IconSettings, Content: SettingsPage },
  { ...ADMINISTRATIVE, name: 'audit', icon: IconHistory, Content: AuditPage },
  { ...OPERATIONAL, name: 'tenants', icon: IconBuilding, Content: TenantsPage },
  { ...OPERATIONAL, name: 'acts', icon: IconHistory, Content: OperatorActsPage },
];
