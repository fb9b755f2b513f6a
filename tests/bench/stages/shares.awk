# Reads the samples at each address, and then addr2line's frames for the same addresses in the same
# order, innermost first. `ns` is the cost of a car's whole tick.

function add_stage(name, files) {
  names[++stages] = name
  patterns[stages] = "/shared/(physics/)?(" files ")[^/]*$"
}

BEGIN {
  add_stage("ground", "track/|vehicle/lanes/ground_probe")
  add_stage("suspension", "vehicle/lanes/suspension")
  add_stage("tyres", "vehicle/lanes/(magic_formula|budget_tyre|carcass|tyre_heat)")
  add_stage("drivetrain", "vehicle/lanes/drivetrain")
  add_stage("aero and wakes", "vehicle/lanes/aero|world/wakes")
  add_stage("integration", "vehicle/(dynamics|lanes/body)")
  add_stage("filling and emptying lanes", "vehicle/lanes/(car|control|model)_lanes")
  add_stage("controls", "vehicle/(controls|gearbox|car_model[.]cpp)")
  add_stage("contacts", "world/([a-z]*_contact|impact|neighbours|debris)|vehicle/damage")
  add_stage("hash", "world/hash")
  add_stage("rules", "race/")
  add_stage("the rest of the step", "(world|vehicle)/[a-z_]*[.]cpp")
  # Only the simulation has line tables. This is the C library, the benchmark's own loop, its one
  # run of the drivers, and any helper that was not inlined.
  names[unplaced = stages + 1] = "not attributed"
}

NR == FNR {
  samples_at[NR] = $1
  total += $1
  next
}

/^0x/ {
  stage_at[++address] = unplaced
  next
}

{
  for (stage = 1; stage <= stages && stage_at[address] == unplaced; ++stage) {
    if ($0 ~ patterns[stage]) {
      stage_at[address] = stage
    }
  }
}

END {
  for (address in stage_at) {
    samples[stage_at[address]] += samples_at[address]
  }
  print "| stage                      | share (%) | ns per car per tick |"
  print "| -------------------------- | --------: | ------------------: |"
  for (stage = 1; stage <= unplaced; ++stage) {
    share = samples[stage] / total
    printf "| %-26s | %9.1f | %19.0f |\n", names[stage], 100 * share, ns * share
  }
}
