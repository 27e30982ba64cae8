<script setup lang="ts">
import CheckBox from '@/components/CheckBox.vue'
import LiveContent from '@/components/LiveContent.vue'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'
import type { Role } from './chart'
import DrawerSection from './DrawerSection.vue'
import { useSkills } from './skills'
import { useTicks } from './useTicks'

const props = defineProps<{ role: Role }>()
const session = useSession()
const skills = useSkills()
const given = useTicks(() => props.role, 'skills')
</script>

<template>
  <DrawerSection :title="t('team.skills')" :description="t('team.skill.ofRole')">
    <LiveContent v-slot="{ data }" :live="skills">
      <fieldset class="stack" :disabled="!session.isAdmin">
        <CheckBox
          v-for="{ name, description } in data"
          :key="name"
          v-model="given"
          :value="name"
          :label="name"
          :hint="description"
        />
        <p v-if="!data.length" class="muted">{{ t('team.skill.none') }}</p>
      </fieldset>
    </LiveContent>
  </DrawerSection>
</template>

<style scoped>
fieldset {
  --gap: 8px;
  max-height: 260px;
  margin: 0;
  padding: 2px;
  overflow: auto;
  border: 0;
}
</style>
