#include "shared/tools/lab/optimiser.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "shared/base/random.hpp"
#include "shared/physics/math/functions.hpp"

namespace chicane::lab {
namespace {

using Point = std::vector<float>;

constexpr std::size_t population = 16;
/// Of the better half, by rank: ln 8.5 - ln rank, scaled to a sum of 1.
constexpr std::array weights{0.3284F, 0.2221F, 0.1598F, 0.1157F,
                             0.0814F, 0.0535F, 0.0298F, 0.0093F};
/// How many parents of equal weight would average out as much noise.
constexpr float effective_parents =
    1 / std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0F);

struct Sample {
  Point noise;
  Point direction;  // The noise, through the shape.
  Point point;
  float cost = 0;
};

/// Close to normal, with a variance of 1.
float bell_shaped(Random& random) {
  float sum = 0;
  for (int term = 0; term < 3; ++term) {
    sum += random.between(-1, 1);
  }
  return sum;
}

float inner(const Point& a, const Point& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
}

/// Where the next points are drawn from. The learning rates are the usual ones of CMA-ES.
class Distribution {
 public:
  explicit Distribution(std::size_t dimensions)
      : mean_(dimensions), path_(dimensions), shape_(dimensions, Point(dimensions)) {
    for (std::size_t i = 0; i < dimensions; ++i) {
      shape_[i][i] = 1;
    }
  }

  Sample draw(Random& random) const {
    Sample sample{.noise = Point(mean_.size())};
    std::ranges::generate(sample.noise, [&] { return bell_shaped(random); });
    for (std::size_t i = 0; i < mean_.size(); ++i) {
      sample.direction.push_back(inner(shape_[i], sample.noise));
      sample.point.push_back(mean_[i] + step_ * sample.direction[i]);
    }
    return sample;
  }

  /// The cheapest sample comes first.
  void learn_from(std::span<const Sample> ranked) {
    move_mean(ranked);
    adapt_shape(ranked);
    // Steps that keep one direction were too short, and steps that cancel were too long.
    step_ *= 1 + path_rate() / 2 * (sqrt(inner(path_, path_) / size()) - 1);
  }

 private:
  float size() const { return static_cast<float>(mean_.size()); }
  float path_rate() const { return (effective_parents + 2) / (effective_parents + size() + 5); }

  void move_mean(std::span<const Sample> ranked) {
    const float path_gain = sqrt(effective_parents * path_rate() * (2 - path_rate()));
    for (std::size_t i = 0; i < mean_.size(); ++i) {
      path_[i] *= 1 - path_rate();
      for (std::size_t rank = 0; rank < weights.size(); ++rank) {
        mean_[i] += step_ * weights[rank] * ranked[rank].direction[i];
        path_[i] += path_gain * weights[rank] * ranked[rank].noise[i];
      }
    }
  }

  /// Stretches the shape along the path, and along the better samples.
  void adapt_shape(std::span<const Sample> ranked) {
    const float by_path = 1 / (square(size() + 1.3F) + effective_parents);
    const float by_samples =
        (effective_parents - 2 + 1 / effective_parents) / (square(size() + 2) + effective_parents);
    for (std::size_t row = 0; row < shape_.size(); ++row) {
      const float along_path = inner(shape_[row], path_);
      for (std::size_t column = 0; column < shape_.size(); ++column) {
        float& entry = shape_[row][column];
        entry = (1 - by_path - by_samples) * entry + by_path * along_path * path_[column];
        for (std::size_t rank = 0; rank < weights.size(); ++rank) {
          const Sample& sample = ranked[rank];
          entry += by_samples * weights[rank] * sample.direction[row] * sample.noise[column];
        }
      }
    }
  }

  Point mean_;
  Point path_;  // The recent steps, fading.
  std::vector<Point> shape_;
  float step_ = 1;
};

}  // namespace

std::vector<float> minimise(const CostFunction& cost_of, const Search& search) {
  Random random(search.seed);
  Distribution distribution(search.dimensions);
  Sample best{.point = Point(search.dimensions)};
  best.cost = cost_of(best.point);
  std::array<Sample, population> samples;
  for (std::uint32_t generation = 0; generation < search.generations; ++generation) {
    for (Sample& sample : samples) {
      sample = distribution.draw(random);
      sample.cost = cost_of(sample.point);
    }
    // Stable, so that ties fall the same way in every standard library.
    std::ranges::stable_sort(samples, {}, &Sample::cost);
    if (samples.front().cost < best.cost) {
      best = samples.front();
    }
    distribution.learn_from(samples);
  }
  return best.point;
}

}  // namespace chicane::lab
