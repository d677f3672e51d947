<script lang="ts">
  import type { DraftItem, DraftWorkspace } from '../../../core/schema/draft';
  import { canvasSize } from '../../../core/screen/screen';
  import { COMMENT_ID, focusSoon } from '../../browser/focus';
  import MockUpControls from '../../ui/item/MockUpControls.svelte';
  import PictureStrip from '../../ui/item/PictureStrip.svelte';

  const { draft, pin }: { draft: DraftWorkspace; pin: DraftItem } = $props();
</script>

<PictureStrip
  owner={{ kind: 'pin', sessionId: draft.sessionId, id: pin.draftItemId }}
  pictures={pin.pictures}
  overlays
  onremoved={() => focusSoon(`#${COMMENT_ID}`)}
/>
<MockUpControls
  pictures={pin.pictures}
  size={canvasSize(draft.screen)}
  target={pin.wholeScreen ? undefined : pin.bounds}
/>
