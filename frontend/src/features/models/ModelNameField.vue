<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import TextField from '@/components/TextField.vue'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'

const props = defineProps<{ catalogue: () => Promise<string[]> }>()
const name = defineModel<string>({ required: true })
const offered = ref<string[]>()
const list = useAction(async () => (offered.value = await props.catalogue()), { inline: true })
const matching = computed(() => offered.value?.filter((each) => each.toLowerCase().includes(name.value.toLowerCase())))
</script>

<template>
  <div class="stack name">
    <div class="row entry">
      <div class="grow">
        <TextField
          v-model="name"
          :label="t('models.model')"
          :placeholder="t('models.modelHint')"
          autocomplete="off"
          spellcheck="false"
          required
        />
      </div>
      <NButton :loading="list.pending" @click="list.run()">{{ t('models.browse') }}</NButton>
    </div>
    <ProblemAlert :problem="list.problem" />
    <div v-if="matching?.length" class="row wrap offered" role="group" :aria-label="t('models.catalogue')">
      <NButton v-for="each in matching" :key="each" size="small" secondary @click="name = each">{{ each }}</NButton>
    </div>
    <p v-else-if="matching" class="muted">{{ t('models.noneOffered') }}</p>
  </div>
</template>

<style scoped>
.name {
  gap: 8px;
}
.entry {
  align-items: end;
}
.offered {
  max-height: 140px;
  overflow-y: auto;
}
</style>
