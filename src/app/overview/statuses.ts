import type { ItemStatus } from '../../core/schema/item';

export const STATUS_NAMES: Record<ItemStatus, string> = {
  open: 'Open',
  ready: 'Sent',
  in_progress: 'In progress',
  needs_clarification: 'Needs clarification',
  resolved: 'Resolved',
  wont_fix: 'Won’t fix',
};
