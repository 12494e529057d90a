import type { Histogram } from "./histogram/histogram-class.js";
import type {
  AxisResult,
  BincountOptions,
  Data,
  Extent,
  FixedWidthOptions,
  Fractions,
  Histogram2d,
  Histogram2dOptions,
  HistogramOptions,
  IndexArray,
  IndexType,
  MaskOptions,
  NthOptions,
  NthResult,
  QuantileOptions,
  Range,
  SearchOptions,
  SearchResult,
  SideOptions,
  Sought,
  TensorArgument,
  TopK,
  TopKOptions,
} from "./types.js";

export interface PoolOptions {
  /** The most workers that run at once. By default, the number of cores. */
  workers?: number;
}

export interface Abortable {
  /** Rejects the call with its reason. */
  signal?: AbortSignal;
}

/** The functions of the same names, on workers. Leave the data unchanged until a call settles. */
export interface Pool {
  histogramFixedWidth<Out extends IndexType = "int32">(
    values: Data,
    valueRange: Range | TensorArgument,
    nbins?: number | TensorArgument,
    options?: Omit<FixedWidthOptions<Out>, "out"> & Abortable,
  ): Promise<IndexArray<Out>>;
  histogram(values: Data, options?: HistogramOptions & Abortable): Promise<Histogram>;
  histogram2d(x: Data, y: Data, options?: Histogram2dOptions & Abortable): Promise<Histogram2d>;
  bincount(values: Data, options?: BincountOptions & Abortable): Promise<Float64Array>;
  upperBound<Values extends Sought, Out extends IndexType = "int32">(
    sorted: Data,
    values: Values,
    options?: Omit<SearchOptions<Out>, "out"> & Abortable,
  ): Promise<SearchResult<Values, Out>>;
  lowerBound<Values extends Sought, Out extends IndexType = "int32">(
    sorted: Data,
    values: Values,
    options?: Omit<SearchOptions<Out>, "out"> & Abortable,
  ): Promise<SearchResult<Values, Out>>;
  searchSorted<Values extends Sought, Out extends IndexType = "int32">(
    sorted: Data,
    values: Values,
    options?: Omit<SideOptions<Out>, "out"> & Abortable,
  ): Promise<SearchResult<Values, Out>>;
  nthElement<Input extends Data>(
    input: Input,
    n: number | TensorArgument,
    options?: NthOptions & Abortable,
  ): Promise<NthResult<Input>>;
  quantile<
    Q extends Fractions,
    Axis extends number | undefined = undefined,
    Values extends Data = Data,
  >(
    values: Values,
    q: Q,
    options?: QuantileOptions<Axis> & Abortable,
  ): Promise<AxisResult<Q, Axis, Values>>;
  median<Axis extends number | undefined = undefined, Values extends Data = Data>(
    values: Values,
    options?: QuantileOptions<Axis> & Abortable,
  ): Promise<AxisResult<number, Axis, Values>>;
  extent<Values extends Data>(
    values: Values,
    options?: MaskOptions & Abortable,
  ): Promise<Extent<Values>>;
  topK<Values extends Data>(
    values: Values,
    k: number,
    options?: TopKOptions & Abortable,
  ): Promise<TopK<Values>>;
  /** Rejects the calls in flight and all later ones, and stops the workers. */
  close(): Promise<void>;
}
