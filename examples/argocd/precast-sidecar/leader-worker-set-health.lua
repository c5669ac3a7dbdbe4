-- Argo CD has no health check for LeaderWorkerSet, so without this a sync wave would not wait for one.
local function progressing(message)
  return { status = "Progressing", message = message }
end

local status = obj.status
if status == nil then
  return progressing("Waiting for the LeaderWorkerSet controller")
end
-- Older controllers do not record the generation.
if status.observedGeneration ~= nil and status.observedGeneration < (obj.metadata.generation or 0) then
  return progressing("Waiting for the controller to see the latest change")
end

local wanted = obj.spec.replicas or 1
-- Groups below the partition stay on the old template on purpose.
local rollout = (obj.spec.rolloutStrategy or {}).rollingUpdateConfiguration or {}
local toUpdate = wanted - (rollout.partition or 0)
local updated = status.updatedReplicas or 0
local ready = status.readyReplicas or 0

if updated < toUpdate then
  return progressing(updated .. " of " .. toUpdate .. " groups are updated")
end
if ready < wanted then
  return progressing(ready .. " of " .. wanted .. " groups are ready")
end
if (status.replicas or 0) > wanted then
  return progressing("Waiting for surplus groups to stop")
end
return { status = "Healthy", message = "All " .. wanted .. " groups are ready" }
